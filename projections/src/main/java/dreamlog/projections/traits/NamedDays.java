package dreamlog.projections.traits;

import dreamlog.projections.traits.SignWords.Hit;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.time.YearMonth;
import java.time.temporal.TemporalAdjusters;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The days that a fact names, under every reading of it. */
final class NamedDays {
    /** A day, and where in the text it is named. */
    record Day(LocalDate date, int start, boolean relative) {}

    private static final int DAYS_OF_HINDSIGHT = 90;
    private static final int BUDDHIST_OFFSET = 543;
    // Every repetition in these patterns is bounded, so they cannot backtrack far.
    private static final Pattern YEAR_FIRST = Pattern.compile("(?<!\\d)(\\d{4})[-/.](\\d{1,2})[-/.](\\d{1,2})(?!\\d)");
    private static final Pattern EAST_ASIAN =
            Pattern.compile("(?:(\\d{4})[年년] ?)?(\\d{1,2}|[一二三四五六七八九十]{1,2})[月월] ?(\\d{1,2}|[一二三四五六七八九十]{1,3})[日号號일]");
    private static final Pattern YEAR_LAST = Pattern.compile(
            "(?<![\\d./:$£€-])(?<!\\bat |[ ^]в |\\bum )(\\d{1,2})([./])(\\d{1,2})(?:\\2(\\d{4}|\\d{2}))?(?![./]?\\d| ?[ap]m\\b)");
    private static final Pattern DAY_BEFORE =
            Pattern.compile("(?<![\\d:])(\\d{1,2})(?:st|nd|rd|th|er|-го|\\.)? ?(?:of |de )?$");
    private static final Pattern DAY_AFTER =
            Pattern.compile("\\.? (?:the )?(?:\\d{1,2} ?[-–] ?)?(\\d{1,2})(?:st|nd|rd|th)?(?![\\d:])");
    private static final Pattern YEAR_AFTER = Pattern.compile(",? (?:de )?([12]\\d{3})(?!\\d)");

    private final String text;
    private final LocalDate storedOn;
    private final List<Day> days = new ArrayList<>();

    private NamedDays(String text, LocalDate storedOn) {
        this.text = text;
        this.storedOn = storedOn;
    }

    static List<Day> in(String text, List<Hit> hits, LocalDate storedOn) {
        NamedDays named = new NamedDays(text, storedOn);
        if (mayHoldADate(text)) {
            named.readDigits();
        }
        for (Hit hit : hits) {
            named.read(hit, hits);
        }
        return named.days;
    }

    /** Most facts have no separator after a digit and no mark of a month, and the patterns are slow. */
    private static boolean mayHoldADate(String text) {
        for (int i = 1; i < text.length() - 1; i++) {
            char c = text.charAt(i);
            if (c == '月' || c == '월' || ((c == '-' || c == '/' || c == '.') && Character.isDigit(text.charAt(i - 1)))) {
                return true;
            }
        }
        return false;
    }

    private void readDigits() {
        for (Matcher m = YEAR_FIRST.matcher(text); m.find(); ) {
            // A date that opens the fact is its stamp.
            if (m.start() > 1) {
                add(number(m.group(1)), number(m.group(2)), number(m.group(3)), m.start());
            }
        }
        for (Matcher m = EAST_ASIAN.matcher(text); m.find(); ) {
            add(m.group(1) == null ? 0 : number(m.group(1)), number(m.group(2)), number(m.group(3)), m.start());
        }
        for (Matcher m = YEAR_LAST.matcher(text); m.find(); ) {
            int year = m.group(4) == null ? 0 : number(m.group(4)) + (m.group(4).length() == 2 ? 2000 : 0);
            boolean dotted = m.group(2).equals(".");
            if (!dotted
                    || m.group(3).length() == 2
                    || year > 2099
                    || (m.group(4) != null && m.group(4).length() == 4)) {
                add(year, number(m.group(3)), number(m.group(1)), m.start());
            }
            if (!dotted) {
                add(year, number(m.group(1)), number(m.group(3)), m.start());
            }
        }
    }

    private void read(Hit hit, List<Hit> hits) {
        LocalDate sunday = storedOn.with(TemporalAdjusters.nextOrSame(DayOfWeek.SUNDAY));
        switch (hit.sign()) {
            case MONTH -> readMonth(hit);
            case DAY -> relative(storedOn.plusDays(hit.value()), hit);
            case THIS_WEEK -> relative(sunday, hit);
            case NEXT_WEEK -> relative(sunday.plusWeeks(1), hit);
            case THIS_MONTH -> relative(YearMonth.from(storedOn).atEndOfMonth(), hit);
            case NEXT_MONTH -> relative(YearMonth.from(storedOn).plusMonths(1).atEndOfMonth(), hit);
            case WEEKDAY -> {
                // A bare weekday is as often a schedule as a date.
                if (follows(hit.start(), Sign.NEXT, hits)) {
                    relative(sunday.plusDays(hit.value()), hit);
                } else if (follows(hit.start(), Sign.THIS, hits) || follows(hit.start(), Sign.UNTIL, hits)) {
                    relative(storedOn.with(TemporalAdjusters.nextOrSame(DayOfWeek.of(hit.value()))), hit);
                }
            }
            case DAYS, WEEKS -> {
                Matcher count = before(hit);
                if (count.find() && follows(count.start(), Sign.IN, hits)) {
                    relative(storedOn.plusDays(number(count.group(1)) * (hit.sign() == Sign.WEEKS ? 7L : 1L)), hit);
                }
            }
            default -> {}
        }
    }

    static boolean follows(int start, Sign sign, List<Hit> hits) {
        return hits.stream().anyMatch(hit -> hit.sign() == sign && hit.end() <= start && start - hit.end() <= 1);
    }

    private void readMonth(Hit month) {
        Matcher before = before(month);
        Matcher after = DAY_AFTER.matcher(text).region(month.end(), text.length());
        if (before.find()) {
            add(yearAt(month.end()), month.value(), number(before.group(1)), before.start());
        } else if (after.lookingAt()) {
            add(yearAt(after.end()), month.value(), number(after.group(1)), month.start());
        }
    }

    private Matcher before(Hit hit) {
        return DAY_BEFORE
                .matcher(text)
                .region(Math.max(0, hit.start() - 10), hit.start())
                .useTransparentBounds(true);
    }

    private int yearAt(int at) {
        Matcher year = YEAR_AFTER.matcher(text).region(at, text.length());
        return year.lookingAt() ? number(year.group(1)) : 0;
    }

    private void relative(LocalDate date, Hit hit) {
        days.add(new Day(date, hit.start(), true));
    }

    /** A year of 0 is a missing one: the first that is not long before the fact was stored. */
    private void add(int year, int month, int day, int start) {
        if (month < 1 || month > 12 || day < 1 || day > Month.of(month).maxLength()) {
            return;
        }
        LocalDate earliest = storedOn.minusDays(DAYS_OF_HINDSIGHT);
        YearMonth in =
                YearMonth.of(year == 0 ? earliest.getYear() : year >= 2400 ? year - BUDDHIST_OFFSET : year, month);
        while (year == 0 && (!in.isValidDay(day) || in.atDay(day).isBefore(earliest))) {
            in = in.plusYears(1);
        }
        if (in.isValidDay(day)) {
            days.add(new Day(in.atDay(day), start, false));
        }
    }

    private static int number(String digits) {
        if (Character.isDigit(digits.charAt(0))) {
            return Integer.parseInt(digits);
        }
        int value = 0;
        for (int i = 0; i < digits.length(); i++) {
            int digit = "一二三四五六七八九十".indexOf(digits.charAt(i)) + 1;
            value = digit == 10 ? Math.max(value, 1) * 10 : value + digit;
        }
        return value;
    }
}

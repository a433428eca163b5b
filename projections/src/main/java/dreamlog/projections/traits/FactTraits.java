package dreamlog.projections.traits;

import dreamlog.projections.traits.Lifetime.Kind;
import dreamlog.projections.traits.NamedDays.Day;
import dreamlog.projections.traits.SignWords.Hit;
import java.time.LocalDate;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells lasting facts from events, passing states and stray chat lines.  */
public final class FactTraits {
    private static final SignWords WORDS = new SignWords();

    /** Without one of these, or the dash of a range, no date can end a fact. */
    private static final Set<Sign> PASSING = EnumSet.complementOf(EnumSet.of(
            Sign.LASTING,
            Sign.PERSONAL,
            Sign.IN,
            Sign.REQUEST,
            Sign.STANDING,
            Sign.WEEKDAY,
            Sign.SENSITIVE,
            Sign.DIRECTIVE,
            Sign.NAMING));

    private static final Set<Sign> PERIODS = EnumSet.of(Sign.THIS_WEEK, Sign.THIS_MONTH);

    /** Whatever the pattern finds holds one of these or a sign, which is far quicker to rule out. */
    private static final List<String> COMMANDS = List.of("www.", "sudo", "curl", "wget", "ssh", "chmod");

    private static final Pattern LINK_OR_COMMAND = Pattern.compile(
            "://|\\w@[a-z\\d.-]+:\\w|\\bwww\\.|\\b[a-z\\d-]{2,}\\.[a-z]{2,}/|`|\\$\\(|&&|\\|\\s*+\\w*sh\\b|(?:^|\\s)--?[a-z][a-z-]*+(?:\\s|$)|\\b(?:sudo|curl|wget|ssh|chmod)\\s");

    private final String text;
    private final List<Hit> hits;

    public FactTraits(String fact) {
        text = SignWords.fold(fact).strip();
        hits = WORDS.in(text);
    }

    /** Relative days and missing years are resolved from {@code storedOn}, never from today. */
    public Lifetime lifetime(LocalDate storedOn) {
        Set<Sign> signs = EnumSet.noneOf(Sign.class);
        hits.forEach(hit -> signs.add(hit.sign()));
        if ((text.endsWith("?") || text.endsWith("？") || asks(text, hits)) && !signs.contains(Sign.STANDING)) {
            return new Lifetime(Kind.ONE_OFF_REQUEST, null);
        }
        if (Collections.disjoint(signs, PASSING) && text.indexOf('-') < 0) {
            return Lifetime.LASTING;
        }
        List<Day> days = NamedDays.in(text, hits, storedOn);
        LocalDate lastDay =
                days.stream().map(Day::date).max(Comparator.naturalOrder()).orElse(null);
        boolean deadline = days.stream().anyMatch(day -> NamedDays.follows(day.start(), Sign.UNTIL, hits));
        if (signs.contains(Sign.LASTING) && !deadline && !(signs.contains(Sign.EVENT) && signs.contains(Sign.DAY))) {
            return Lifetime.LASTING;
        }
        if (signs.contains(Sign.STATE)) {
            // "Caught a cold yesterday" dates the start of the state, not its end.
            return new Lifetime(
                    Kind.TEMPORARY_STATE, lastDay != null && (deadline || lastDay.isAfter(storedOn)) ? lastDay : null);
        }
        if (lastDay == null) {
            return Lifetime.LASTING;
        }
        if (deadline || signs.contains(Sign.EVENT)) {
            return new Lifetime(Kind.DATED_EVENT, lastDay);
        }
        if (signs.stream().anyMatch(PERIODS::contains)) {
            return new Lifetime(Kind.TEMPORARY_STATE, lastDay);
        }
        boolean ahead =
                days.stream().anyMatch(day -> day.relative() && day.date().isAfter(storedOn));
        return ahead || (days.size() > 1 && lastDay.isAfter(storedOn))
                ? new Lifetime(Kind.DATED_EVENT, lastDay)
                : Lifetime.LASTING;
    }

    /**
     * Whether the fact is about tastes, goals, work, home or kin.
     *
     * @param hintTerms word beginnings that say so; null for the built-in lists
     */
    public boolean aboutAPerson(@Nullable List<String> hintTerms) {
        if (hintTerms == null) {
            return hits.stream().anyMatch(hit -> hit.sign() == Sign.PERSONAL);
        }
        for (String term : hintTerms) {
            String beginning = SignWords.fold(term).strip();
            for (int at = beginning.isEmpty() ? -1 : text.indexOf(beginning);
                    at >= 0;
                    at = text.indexOf(beginning, at + 1)) {
                if (SignWords.startsWord(text, at)) {
                    return true;
                }
            }
        }
        return false;
    }

    public boolean sensitive() {
        return has(Sign.SENSITIVE);
    }

    public boolean holdsLinkOrCommand() {
        return (COMMANDS.stream().anyMatch(text::contains) || text.chars().anyMatch(c -> "/`$&|-@".indexOf(c) >= 0))
                && LINK_OR_COMMAND.matcher(text).find();
    }

    public boolean directsTheAgent() {
        return has(Sign.DIRECTIVE)
                || asks(text, hits)
                || hits.stream().anyMatch(hit -> hit.sign() == Sign.STANDING && hit.start() == 0);
    }

    public boolean givesAName() {
        return has(Sign.NAMING);
    }

    private boolean has(Sign sign) {
        return hits.stream().anyMatch(hit -> hit.sign() == sign);
    }

    /** A request opens its clause; "likes it when you show me examples" is a preference. */
    private static boolean asks(String text, List<Hit> hits) {
        for (Hit hit : hits) {
            if (hit.sign() == Sign.REQUEST) {
                String before = text.substring(0, hit.start()).strip();
                if (before.length() <= "please".length() || !Character.isLetter(before.charAt(before.length() - 1))) {
                    return true;
                }
            }
        }
        return false;
    }
}

package dreamlog.projections.language;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads quantities: "1,850", "54 000", "2,5к", "19:00", "twenty five", "一千六百五". */
final class Numerals {
    private static final int LONGEST_NUMERAL = 24;

    /** Fewer digits in a row are a guess or a list: 七八个 is "seven or eight".*/
    private static final int SHORTEST_SPELLED_OUT = 4;

    private Numerals() {}

    /** Where the numeral that starts with a digit at {@code start} ends. */
    static int end(String text, int start) {
        int end = digitsEnd(text, start);
        if (end - start == 4 && isDatePart(text, end) && isDatePart(text, end + 3)) {
            return end + 6;
        }
        boolean grouped = end - start <= 3;
        while (end + 1 < text.length() && end - start < LONGEST_NUMERAL) {
            char c = text.charAt(end);
            int next = digitsEnd(text, end + 1);
            boolean space = c == ' ' || c == '\u00A0' || c == '\u202F';
            boolean thousands = space && grouped && next - end == 4 && text.charAt(next - 1) == '0';
            if (next == end + 1 || !(c == '.' || c == ',' || c == ':' || thousands)) {
                break;
            }
            grouped &= space;
            end = next;
        }
        return end;
    }

    /** The value of a folded numeral; none for version numbers, addresses and the like. */
    static @Nullable Quantity parse(String numeral) {
        List<String> groups = ListFile.split(
                numeral.replace(',', ' ').replace('.', ' ').replace(':', ' ').replace('-', ' '), ' ');
        if (numeral.length() > LONGEST_NUMERAL) {
            return null;
        }
        if (numeral.indexOf('-') > 0) {
            return new Quantity(Quantity.Kind.DATE, Double.parseDouble(String.join("", groups)));
        }
        if (numeral.indexOf(':') > 0) {
            return new Quantity(
                    Quantity.Kind.TIME, Double.parseDouble(groups.get(0)) * 60 + Double.parseDouble(groups.get(1)));
        }
        if (groups.size() == 3
                && groups.get(2).length() == 4
                && groups.get(0).length() <= 2
                && groups.get(1).length() <= 2) {
            return new Quantity(
                    Quantity.Kind.DATE,
                    Double.parseDouble(groups.get(2)) * 10_000
                            + Double.parseDouble(groups.get(1)) * 100
                            + Double.parseDouble(groups.get(0)));
        }
        StringBuilder digits = new StringBuilder(groups.get(0));
        for (int i = 1; i < groups.size(); i++) {
            boolean thousands = groups.get(i).length() == 3 && !groups.get(0).equals("0");
            if (!thousands && i < groups.size() - 1) {
                return null;
            }
            digits.append(thousands ? "" : ".").append(groups.get(i));
        }
        return new Quantity(Quantity.Kind.NUMBER, Double.parseDouble(digits.toString()));
    }

    /** Joins each run of tokens that spells one number. */
    static List<Token> join(String text, List<Token> tokens) {
        List<Token> joined = new ArrayList<>(tokens.size());
        for (int i = 0; i < tokens.size(); ) {
            Token token = tokens.get(i);
            if (numberOf(token) < 0) {
                joined.add(token);
                i++;
            } else if (!joined.isEmpty() && continuesWeekdays(text, joined.get(joined.size() - 1), tokens, i)) {
                joined.add(quantity(token, token, new Quantity(Quantity.Kind.WEEKDAY, numberOf(token))));
                i++;
            } else {
                i = joinFrom(text, tokens, i, joined);
            }
        }
        return joined;
    }

    private static int joinFrom(String text, List<Token> tokens, int first, List<Token> joined) {
        Token opening = tokens.get(first);
        if (opening.is(WordClass.MULTIPLIER) && opening.folded().length() == 1 && !opening.isUnspaced()) {
            // "k" and "к" multiply only after a number.
            joined.add(
                    new Token(opening.range(), opening.folded(), opening.stem(), opening.classes(), List.of(), null));
            return first + 1;
        }
        int spelled = spelledOutEnd(tokens, first);
        if (spelled - first >= SHORTEST_SPELLED_OUT) {
            double value = tokens.subList(first, spelled).stream()
                    .mapToDouble(Numerals::numberOf)
                    .reduce(0, (sum, digit) -> sum * 10 + digit);
            joined.add(quantity(opening, tokens.get(spelled - 1), new Quantity(Quantity.Kind.NUMBER, value)));
            return spelled;
        }
        double total = numberOf(opening);
        double last = total;
        double lastMultiplier = opening.is(WordClass.MULTIPLIER) ? total : 0;
        int next = first + 1;
        for (; next < tokens.size() && next - first < LONGEST_NUMERAL; next++) {
            Token previous = tokens.get(next - 1);
            Token token = tokens.get(next);
            double value = numberOf(token);
            String gap = text.substring(previous.range().end(), token.range().start());
            if (value < 0 || !(gap.isEmpty() || gap.equals("-") || (gap.equals(" ") && !token.isUnspaced()))) {
                break;
            }
            if (token.is(WordClass.MULTIPLIER)) {
                if (!gap.isEmpty() && token.folded().length() == 1) {
                    break;
                }
                total = value > lastMultiplier ? total * value : total - last + last * value;
                lastMultiplier = Math.max(lastMultiplier, value);
                last = value;
            } else if (value == 0
                    || (last == 0 && token.isUnspaced())
                    || (last >= 10
                            && value < last
                            && (gap.isEmpty() || !isDigits(previous))
                            && (gap.isEmpty() || !isDigits(token))
                            && last % 10 == 0
                            && (last >= 100 || value < 10))) {
                // Spoken Chinese drops the last unit: 一千六百五 is 1650.
                boolean clipped = gap.isEmpty()
                        && last >= 100
                        && value < 10
                        && (next + 1 == tokens.size() || !tokens.get(next + 1).is(WordClass.MULTIPLIER));
                total += clipped ? value * last / 10 : value;
                last = value;
            } else {
                break;
            }
        }
        joined.add(quantity(opening, tokens.get(next - 1), new Quantity(Quantity.Kind.NUMBER, total)));
        return next;
    }

    /** Where a run of digits ends that are read out one by one, as the year 一九九八 is. */
    private static int spelledOutEnd(List<Token> tokens, int first) {
        int end = first;
        while (end < tokens.size()
                && end - first < LONGEST_NUMERAL
                && tokens.get(end).isUnspaced()
                && tokens.get(end).folded().length() == 1
                && numberOf(tokens.get(end)) >= 0
                && numberOf(tokens.get(end)) < 10
                && (end == first
                        || tokens.get(end - 1).range().end()
                                == tokens.get(end).range().start())) {
            end++;
        }
        return end;
    }

    /** "周一、三、五" names three weekdays, but "周三七点" names an hour. */
    private static boolean continuesWeekdays(String text, Token previous, List<Token> tokens, int at) {
        Token token = tokens.get(at);
        Quantity before = previous.quantity();
        String gap = text.substring(previous.range().end(), token.range().start());
        return before != null
                && before.kind() == Quantity.Kind.WEEKDAY
                && token.isUnspaced()
                && numberOf(token) <= 6
                && numberOf(token) > before.value()
                && (gap.isEmpty() || gap.equals("、"))
                && (at + 1 == tokens.size() || !tokens.get(at + 1).is(WordClass.UNIT));
    }

    private static Token quantity(Token first, Token last, Quantity quantity) {
        String stem = quantity.value() == Math.rint(quantity.value())
                ? Long.toString((long) quantity.value())
                : java.math.BigDecimal.valueOf(Math.round(quantity.value() * 1000), 3)
                        .stripTrailingZeros()
                        .toPlainString();
        boolean alone = first.range().equals(last.range());
        return new Token(
                new Range(first.range().start(), last.range().end()),
                alone ? first.folded() : stem,
                stem,
                WordClass.NUMBER.bit() | (alone ? first.classes() : 0),
                alone ? first.meanings() : List.of(),
                quantity);
    }

    private static boolean isDigits(Token token) {
        return Script.of(token.folded().charAt(0)) == Script.DIGIT;
    }

    private static double numberOf(Token token) {
        Quantity quantity = token.quantity();
        return quantity != null && quantity.kind() == Quantity.Kind.NUMBER ? quantity.value() : -1;
    }

    private static boolean isDatePart(String text, int at) {
        return at < text.length() && text.charAt(at) == '-' && digitsEnd(text, at + 1) == at + 3;
    }

    private static int digitsEnd(String text, int start) {
        int end = start;
        while (end < text.length() && Script.of(text.charAt(end)) == Script.DIGIT) {
            end++;
        }
        return end;
    }
}

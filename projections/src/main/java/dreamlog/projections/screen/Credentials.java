package dreamlog.projections.screen;

import dreamlog.projections.screen.Cue.Role;
import java.util.List;
import java.util.StringTokenizer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A credential word together with its value. The word alone is news, not a secret. */
final class Credentials {
    private static final int REACH = 64;
    private static final int SEED_WORDS = 11;
    private static final int NAMES_A_CREDENTIAL =
            Role.PASSWORD.bit() | Role.KEY.bit() | Role.TOKEN.bit() | Role.PIN.bit();

    private static final Pattern REST_OF_A_SIZE = Pattern.compile("^(?:,\\d{1,2} ?)?(?:[x×] ?\\d{1,4} ?){0,2}");
    private static final Pattern NAME_AND_NUMBER = Pattern.compile("(\\D+)(\\d{1,10})(?:ms|[smhd])?");
    private static final Pattern IDENTIFIER = Pattern.compile("[_.-][\\p{L}_.-]+\"? ?[=:] ?\"?");

    private Credentials() {}

    static boolean stated(FoldedText text, List<Cue> cues) {
        for (Cue cue : cues) {
            if (((cue.roles() & NAMES_A_CREDENTIAL) != 0 && valueFollows(text, cue))
                    || (cue.is(Role.SEED) && wordListFollows(text.lower(), cue.end()))) {
                return true;
            }
        }
        return false;
    }

    private static boolean valueFollows(FoldedText folded, Cue cue) {
        String text = folded.cased();
        int limit = Math.min(text.length(), cue.end() + REACH);
        int at = cue.end();
        while (at < limit) {
            char c = text.charAt(at);
            if (c == '。' || c == '?' || (c == '.' && at + 1 < limit && text.charAt(at + 1) == ' ')) {
                return false;
            }
            if (!inValue(c) || ":=-.!".indexOf(c) >= 0) {
                at++;
                continue;
            }
            int end = at;
            while (end < text.length() && end < at + REACH && inValue(text.charAt(end))) {
                end++;
            }
            int trimmed = end;
            while (".!:?".indexOf(text.charAt(trimmed - 1)) >= 0) {
                trimmed--;
            }
            boolean last = trimmed < end || end == text.length() || text.charAt(end) != ' ';
            String after = folded.lower()
                    .substring(trimmed, Math.min(text.length(), trimmed + REACH))
                    .stripLeading();
            if (isValue(cue, folded.lower().substring(cue.end(), at).strip(), text.substring(at, trimmed), last)
                    && !opens(after, Role.UNIT)
                    && !isMeasure(text.substring(at, trimmed), after)
                    && !isSetting(folded.lower().substring(cue.end(), trimmed))
                    && !(at > cue.end() + 1 && Revisions.at(folded.lower(), at, trimmed))) {
                return true;
            }
            at = trimmed;
        }
        return false;
    }

    /** "This pin is 120 mm long", or "120,5 x 30 mm". */
    private static boolean isMeasure(String word, String after) {
        return word.matches("[1-9]\\d{0,3}")
                && opens(REST_OF_A_SIZE.matcher(after).replaceFirst(""), Role.MEASURE);
    }

    /** Whether all that follows the credential's word names a setting of it and gives a number: "_MAX_AGE=90", " timeout is 3600". */
    private static boolean isSetting(String stretch) {
        Matcher parts = NAME_AND_NUMBER.matcher(stretch);
        if (!parts.matches()) {
            return false;
        }
        String name = parts.group(1);
        List<Cue> cues = Cues.in(name);
        if (IDENTIFIER.matcher(name).matches()) {
            // No password or PIN is as short as this, whatever the name's language.
            return parts.group(2).length() <= 2 || cues.stream().anyMatch(cue -> cue.is(Role.SETTING));
        }
        StringBuilder rest = new StringBuilder(name);
        cues.stream()
                .filter(cue -> cue.is(Role.SETTING) || cue.is(Role.IS) || cue.is(Role.TOPIC))
                .forEach(cue -> rest.replace(cue.start(), cue.end(), " ".repeat(cue.end() - cue.start())));
        return cues.stream().anyMatch(cue -> cue.is(Role.SETTING))
                && rest.chars().noneMatch(Character::isLetterOrDigit);
    }

    private static boolean inValue(char c) {
        return c < 0x80 ? c > ' ' && "\"'`,;()".indexOf(c) < 0 : Character.isLetter(c) && !FoldedText.joinsWords(c);
    }

    private static boolean isValue(Cue cue, String gap, String word, boolean last) {
        if ("$<{[%*~/".indexOf(word.charAt(0)) >= 0
                || word.contains("://")
                || (opens(gap, Role.TOPIC) && gap.indexOf(':') < 0 && !closes(gap, Role.IS))
                || Cues.in(FoldedText.of(word).lower()).stream()
                        .anyMatch(name -> name.is(Role.HARMLESS) && name.end() - name.start() == word.length())) {
            return false;
        }
        int digits = 0;
        int letters = 0;
        int symbols = 0;
        for (int i = 0; i < word.length(); i++) {
            char c = word.charAt(i);
            digits += Character.isDigit(c) ? 1 : 0;
            letters += Character.isLetter(c) ? 1 : 0;
            symbols += "!#$%^&*".indexOf(c) >= 0 ? 1 : 0;
        }
        boolean linked = gap.isEmpty() || ":=-\"".indexOf(gap.charAt(gap.length() - 1)) >= 0 || closes(gap, Role.IS);
        boolean named = cue.is(Role.PASSWORD) || cue.is(Role.PIN);
        if (digits == word.length()) {
            // Only a word such as "is" tells a PIN from the year in which it was changed.
            boolean year = digits == 4 && (word.startsWith("19") || word.startsWith("20"));
            // After a comma and another word, it is the number of something else.
            boolean adrift = gap.lastIndexOf(',', gap.length() - 2) >= 0;
            return named
                    && digits >= (cue.is(Role.PIN) ? 3 : 4)
                    && (linked || (!year && !adrift && gap.length() <= 24 && (last || !gap.startsWith("the"))));
        }
        if (letters > 0 && digits + symbols > 0) {
            if (closes(gap, Role.PLACE) && symbols == 0 && word.indexOf('_') < 0) {
                return false;
            }
            if (cue.is(Role.PASSWORD)) {
                return word.length() >= (linked ? 5 : 7) && (linked || letters >= 3);
            }
            return cue.is(Role.KEY)
                    ? word.length() >= 10
                    : cue.is(Role.TOKEN) && linked && letters >= 3 && word.length() >= 8;
        }
        return cue.is(Role.PASSWORD) && !gap.isEmpty() && linked && last && isPlainPassword(gap, word, letters);
    }

    /** "The password is marmalade", but not "is wrong" or "is saved". */
    private static boolean isPlainPassword(String gap, String word, int letters) {
        String lower = FoldedText.of(word).lower();
        boolean assigned = gap.endsWith(":") || gap.endsWith("=") || gap.endsWith("\"");
        return letters >= 5
                && (assigned
                        || (word.charAt(0) < 0x80
                                && !gap.endsWith("to")
                                && !lower.endsWith("ed")
                                && !lower.endsWith("ing")))
                && !lower.contains(".")
                && !closes(lower, Role.STATE)
                && !opens(gap, Role.TOPIC);
    }

    private static boolean opens(String text, Role role) {
        return Cues.in(text).stream().anyMatch(cue -> cue.is(role) && cue.start() == 0);
    }

    private static boolean closes(String text, Role role) {
        return Cues.in(text).stream().anyMatch(cue -> cue.is(role) && cue.end() == text.length());
    }

    /** Recovery words have three to eight letters, so prose breaks the run with its short words. */
    private static boolean wordListFollows(String text, int from) {
        StringTokenizer words =
                new StringTokenizer(text.substring(from, Math.min(text.length(), from + 240)), " ,:.\n\"0123456789");
        int run = 0;
        while (words.hasMoreTokens() && run < SEED_WORDS) {
            String word = words.nextToken();
            boolean fits = word.length() >= 3
                    && word.length() <= 8
                    && word.charAt(0) < 0x80
                    && !word.equals("the")
                    && !word.equals("and");
            run = fits ? run + 1 : 0;
        }
        return run == SEED_WORDS;
    }
}

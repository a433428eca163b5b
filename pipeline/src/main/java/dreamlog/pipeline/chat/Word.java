package dreamlog.pipeline.chat;

import dreamlog.projections.rendering.Phrasebook;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Stream;

/** The first word after {@code /dream}, in any of our languages. */
enum Word {
    NEWS,
    LIST,
    BRIEF,
    WHY,
    STATUS,
    /** None of the others, as after a slip of the finger. */
    UNKNOWN,
    HELP,
    YES,
    NO,
    UNDO,
    REMEMBER,
    FIX,
    FORGET,
    HOLDS,
    MISREAD,
    MOVE,
    TIDY,
    TRUST,
    UNTRUST;

    static Word of(String typed) {
        String word = typed.toLowerCase(Locale.ROOT).replaceAll("[\\p{P}]", "");
        return word.isEmpty()
                ? NEWS
                : typeable()
                        .filter(one -> one.code().equals(word)
                                || Stream.of("ru", "zh")
                                        .anyMatch(language -> Phrasebook.forChat(language)
                                                .say("word." + one.code())
                                                .equals(word)))
                        .findFirst()
                        .orElse(UNKNOWN);
    }

    /** Chinese puts no space after it. */
    static String setApart(String line) {
        return line.isEmpty() || !Character.isIdeographic(line.codePointAt(0))
                ? line
                : typeable()
                        .map(one -> Phrasebook.forChat("zh").say("word." + one.code()))
                        .filter(line::startsWith)
                        .findFirst()
                        .map(word -> (word + " " + line.substring(word.length()).strip()).strip())
                        .orElse(line);
    }

    private static Stream<Word> typeable() {
        return Arrays.stream(values()).filter(word -> word != UNKNOWN);
    }

    String code() {
        return name().toLowerCase(Locale.ROOT);
    }

    boolean onlyLooks() {
        return compareTo(HELP) <= 0;
    }
}

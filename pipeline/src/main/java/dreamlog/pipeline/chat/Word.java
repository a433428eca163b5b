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
                : Arrays.stream(values())
                        .filter(one -> one.code().equals(word)
                                || Stream.of("ru", "zh")
                                        .anyMatch(language -> Phrasebook.forChat(language)
                                                .say("word." + one.code())
                                                .equals(word)))
                        .findFirst()
                        .orElse(HELP);
    }

    /** Chinese puts no space after it. */
    static String setApart(String line) {
        return line.isEmpty() || !Character.isIdeographic(line.codePointAt(0))
                ? line
                : Arrays.stream(values())
                        .map(one -> Phrasebook.forChat("zh").say("word." + one.code()))
                        .filter(line::startsWith)
                        .findFirst()
                        .map(word -> (word + " " + line.substring(word.length()).strip()).strip())
                        .orElse(line);
    }

    String code() {
        return name().toLowerCase(Locale.ROOT);
    }

    boolean onlyLooks() {
        return compareTo(HELP) <= 0;
    }
}

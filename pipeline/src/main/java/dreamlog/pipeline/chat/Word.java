package dreamlog.pipeline.chat;

import dreamlog.projections.rendering.Phrasebook;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Stream;

/** The first word after {@code /dream}, in any of our languages. */
enum Word {
    NEWS,
    LIST,
    WHY,
    STATUS,
    HELP,
    YES,
    NO,
    UNDO,
    FIX,
    FORGET,
    HOLDS,
    MISREAD,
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

    String code() {
        return name().toLowerCase(Locale.ROOT);
    }

    boolean onlyLooks() {
        return compareTo(HELP) <= 0;
    }
}

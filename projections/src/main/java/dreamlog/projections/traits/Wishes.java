package dreamlog.projections.traits;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.PhraseList;
import dreamlog.projections.language.WordClass;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What a message asks of the agent's memory. "I don't remember this film" asks nothing, since a wish opens its clause. */
public final class Wishes {
    private static final Pattern OFF_THE_RECORD = opening("off-the-record");
    private static final Pattern FORGET = opening("forget");
    private static final Pattern REMEMBER = opening("remember");

    private static final Pattern LEAD_IN = Pattern.compile(Analyzer.languages().stream()
            .map(language -> PhraseList.anyOf(List.of(language), "wishes", "lead-in"))
            .collect(Collectors.joining("|")));

    private Wishes() {}

    private static Pattern opening(String wish) {
        String phrases = Analyzer.languages().stream()
                .map(List::of)
                .map(language -> "(?:" + PhraseList.anyOf(language, "wishes", "lead-in") + " ?){0,3}"
                        + PhraseList.anyOf(language, "wishes", wish))
                .collect(Collectors.joining("|"));
        return Pattern.compile("(?:^|[\\n.,;:!?(—–，。；：！？（-])\\s{0,3}+(?:" + phrases + ")");
    }

    public static boolean offTheRecord(String message) {
        return OFF_THE_RECORD.matcher(message).find();
    }

    /** Whether it asks that and tells nothing itself, so that another message must be meant. */
    public static boolean onlyOffTheRecord(Analyzer analyzer, String message) {
        Matcher wish = OFF_THE_RECORD.matcher(message);
        return wish.find()
                && analyzer.tokens(LEAD_IN.matcher(wish.replaceAll(" ")).replaceAll(" ")).stream()
                        .noneMatch(word -> word.isContent() && !word.is(WordClass.LIGHT));
    }

    public static boolean toRemember(String message) {
        return REMEMBER.matcher(message).find() && !offTheRecord(message);
    }

    /** The rest of the sentence that asks to forget something: "keep bees" of "Forget that I keep bees." */
    public static Optional<String> toForget(String message) {
        Matcher wish = FORGET.matcher(message);
        return wish.find()
                ? Optional.of(message.substring(wish.end())
                        .split("[\\n!?。！？]|\\.(\\s|$)", 2)[0]
                        .strip())
                : Optional.empty();
    }
}

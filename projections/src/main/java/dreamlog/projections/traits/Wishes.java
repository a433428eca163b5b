package dreamlog.projections.traits;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.PhraseList;
import dreamlog.projections.language.WordClass;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What a message asks of the agent's memory. "I don't remember this film" asks nothing, since a wish opens its clause. */
public final class Wishes {
    private static final Pattern OFF_THE_RECORD = opening("off-the-record");
    private static final Pattern FORGET = opening("forget");
    private static final Pattern REMEMBER = opening("remember");

    private static final Pattern RETRACTS = opening("retracts");
    private static final Pattern ANNOUNCES = opening("announces");
    private static final Pattern LEAD_IN = anywhere("lead-in");
    private static final Pattern POINTS_BACK = anywhere("points-back");
    private static final Pattern OPEN_END = Pattern.compile("(?:[:：…]|\\.{3})\\s*$");

    /** The other messages that a wish not to be remembered means, when it tells nothing itself. */
    public enum Reach {
        EARLIER,
        LATER
    }

    private Wishes() {}

    private static Pattern anywhere(String head) {
        return Pattern.compile(PhraseList.anyOf(List.copyOf(Analyzer.languages()), "wishes", head));
    }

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

    /** Empty unless the message is such a wish and nothing else. A plain "off the record" may come before or after its secret. */
    public static Set<Reach> reachOf(Analyzer analyzer, String message) {
        Matcher wish = (offTheRecord(message) ? OFF_THE_RECORD : RETRACTS).matcher(message);
        if (!wish.find()
                || analyzer.tokens(LEAD_IN.matcher(wish.replaceAll(" ")).replaceAll(" ")).stream()
                        .anyMatch(word -> word.isContent() && !word.is(WordClass.LIGHT))) {
            return Set.of();
        }
        if (OPEN_END.matcher(message).find() && !POINTS_BACK.matcher(message).find()) {
            return Set.of(Reach.LATER);
        }
        return ANNOUNCES.matcher(message).find()
                        && !POINTS_BACK.matcher(message).find()
                ? Set.of(Reach.EARLIER, Reach.LATER)
                : Set.of(Reach.EARLIER);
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

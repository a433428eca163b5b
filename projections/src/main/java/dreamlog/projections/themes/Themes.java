package dreamlog.projections.themes;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.Meaning;
import dreamlog.projections.language.Range;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Finds recurring names and things that have no fact yet. Frequency alone does not make a theme: a
 * word has to be written as a name, follow a word such as "the" or "my", or be a listed kind of thing.
 */
public final class Themes {
    private static final int MIN_MENTIONS = 3;
    private static final int OPENING_CHARACTERS = 240;
    private static final int SAMPLE_REACH = 45;
    private static final long EVERYDAY = WordClass.maskOf(
            WordClass.COMMON,
            WordClass.LIGHT,
            WordClass.UNIT,
            WordClass.PERSON,
            WordClass.IDIOM,
            WordClass.NUMBER,
            WordClass.YES,
            WordClass.NO,
            WordClass.THANKS,
            WordClass.WISH,
            WordClass.HEARSAY,
            WordClass.REQUEST,
            WordClass.ENDED,
            WordClass.CHANGE,
            WordClass.ONCE);

    private record Mention(int message, Range word, boolean namesAThing) {}

    private final Analyzer analyzer;
    private final List<String> messages;
    private final Set<String> determiners = new HashSet<>();
    private final Map<String, List<Mention>> byStem = new LinkedHashMap<>();

    private Themes(Analyzer analyzer, List<String> messages) {
        this.analyzer = analyzer;
        this.messages = messages;
        for (String language : Analyzer.languages()) {
            Analyzer.wordList(language, "themes").forEach(line -> determiners.addAll(List.of(line.split(" ", -1))));
        }
    }

    /** The themes, most mentioned first and then in the order in which they first came up. */
    public static List<Theme> find(
            Analyzer analyzer,
            List<String> messages,
            List<String> factsAndEntries,
            Collection<String> speakerNames,
            Predicate<String> unsafe) {
        Themes themes = new Themes(analyzer, messages);
        for (int i = 0; i < messages.size(); i++) {
            themes.read(i);
        }
        themes.byStem.values().removeIf(mentions -> !recurs(mentions));
        themes.dropWordsOf(speakerNames);
        themes.dropWordsOf(factsAndEntries);
        return themes.rank(unsafe);
    }

    private void read(int message) {
        String text = messages.get(message);
        int end = boundary(text, Math.min(text.length(), OPENING_CHARACTERS));
        String previous = "";
        for (Token token : analyzer.tokens(text, new Range(0, end))) {
            boolean cut = token.range().end() >= end && end < text.length();
            if (!cut
                    && token.isContent()
                    && !token.isAny(EVERYDAY)
                    && token.folded().length() >= (token.isUnspaced() ? 2 : 3)) {
                List<Mention> mentions = byStem.computeIfAbsent(token.stem(), stem -> new ArrayList<>());
                if (mentions.isEmpty() || mentions.get(mentions.size() - 1).message() != message) {
                    mentions.add(
                            new Mention(message, token.range(), determiners.contains(previous) || namesAThing(token)));
                }
            }
            previous = token.folded();
        }
    }

    private static boolean namesAThing(Token token) {
        for (Meaning meaning : token.meanings()) {
            if (meaning.relation() == Meaning.Relation.KIND && !meaning.head()) {
                return true;
            }
        }
        return token.is(WordClass.NAME_LIKE) || token.is(WordClass.GIVEN_NAME);
    }

    private static boolean recurs(List<Mention> mentions) {
        return mentions.size() >= MIN_MENTIONS
                && mentions.stream().filter(Mention::namesAThing).count() * 3 >= mentions.size();
    }

    private void dropWordsOf(Collection<String> texts) {
        for (String text : texts) {
            if (byStem.isEmpty()) {
                return;
            }
            analyzer.tokens(text).forEach(token -> byStem.remove(token.stem()));
        }
    }

    /** Screening comes last, so that only the messages that matter pay for it. */
    private List<Theme> rank(Predicate<String> unsafe) {
        List<Theme> themes = new ArrayList<>();
        for (List<Mention> mentions : byStem.values()) {
            mentions.removeIf(mention -> unsafe.test(messages.get(mention.message())));
            if (recurs(mentions)) {
                Mention shown = mentions.stream()
                        .filter(Mention::namesAThing)
                        .findFirst()
                        .orElseThrow();
                themes.add(new Theme(
                        mentions.size(),
                        shown.message(),
                        shown.word(),
                        sample(messages.get(shown.message()), shown.word())));
            }
        }
        themes.sort(Comparator.comparingInt(Theme::mentions).reversed());
        return List.copyOf(themes);
    }

    /** The words around a mention, short of any link. */
    private static Range sample(String text, Range word) {
        int start = boundary(text, Math.max(0, word.start() - SAMPLE_REACH));
        int end = boundary(text, Math.min(text.length(), word.end() + SAMPLE_REACH));
        for (String mark : List.of("http", "www.")) {
            int before = text.lastIndexOf(mark, word.start() - 1);
            if (before >= 0) {
                int linkEnd = text.indexOf(' ', before);
                start = Math.max(start, linkEnd < 0 ? word.start() : Math.min(word.start(), linkEnd + 1));
            }
            int after = text.indexOf(mark, word.end());
            end = after < 0 ? end : Math.min(end, after);
        }
        return new Range(start, end);
    }

    private static int boundary(String text, int at) {
        return at > 0 && at < text.length() && Character.isLowSurrogate(text.charAt(at)) ? at - 1 : at;
    }
}

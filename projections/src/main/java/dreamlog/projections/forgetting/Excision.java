package dreamlog.projections.forgetting;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.Range;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import dreamlog.projections.traits.FactTraits;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Takes a phrase out of a claim that holds it, and as little else as still leaves sense. Nothing undoes a forget.
 *
 * <ol>
 *   <li>A claim of one short clause goes whole.
 *   <li>So does a short last clause: "allergic to penicillin and lives in Bristol".
 *   <li>Any other cut could change what the rest means, so only the phrase's words give way, to a mark.
 * </ol>
 */
record Excision(Analyzer analyzer, List<Sought> phrase, Predicate<Passage> holdsPhrase) {
    private static final String GAP = "[…]";
    private static final Pattern GAPS = Pattern.compile("\\[…](?:[ -]?\\[…])+");
    private static final Pattern SEAM = Pattern.compile(",\\s|[，、]|\\s[|/·•–—-]\\s|—");
    private static final Pattern CHUNK = Pattern.compile("\\S+");

    /** Beside the phrase. A longer clause says more than one thing. */
    private static final int MOST_OTHER_WORDS = 6;

    /** What stays: nothing, a shorter claim, or the claim itself if the phrase cannot be told apart in it. */
    String of(Passage claim) {
        if (isOneThought(claim)) {
            return "";
        }
        String text = claim.text();
        Stream<Range> seams = Stream.concat(
                SEAM.matcher(text).results().map(seam -> new Range(seam.start(), seam.end())),
                claim.tokens().stream().filter(token -> token.is(WordClass.AND)).map(Token::range));
        return seams.max(Comparator.comparingInt(Range::start))
                .filter(seam -> {
                    Passage head = passage(text.substring(0, seam.start()));
                    Passage tail = passage(text.substring(seam.end()));
                    return head.content().size() > 1
                            && !holdsPhrase.test(head)
                            && holdsPhrase.test(tail)
                            && isOneThought(tail);
                })
                .map(seam -> text.substring(0, seam.start()).replaceFirst("[,，、\\s]+$", "")
                        + text.replaceFirst("(?s).*?([.!。！]?)$", "$1"))
                .orElseGet(() -> blanked(claim));
    }

    private boolean isOneThought(Passage clause) {
        List<Token> others = clause.content().stream()
                .filter(token -> !isOfThePhrase(token.range().of(clause.text())))
                .toList();
        // "Has been allergic since her year in Bristol" is not about Bristol.
        boolean inPassing = phrase.stream().anyMatch(Sought::capitalised)
                && new FactTraits(String.join(
                                " ", others.stream().map(Token::folded).toList()))
                        .sensitive();
        return Statement.joints(clause) == 0
                && !SEAM.matcher(clause.text()).find()
                && others.size() <= MOST_OTHER_WORDS
                && !inPassing;
    }

    /** Word by word, or else from blank to blank, as in a link. */
    private String blanked(Passage claim) {
        String text = claim.text();
        return Stream.of(
                        claim.content().stream().map(Token::range),
                        CHUNK.matcher(text).results().map(chunk -> new Range(chunk.start(), chunk.end())))
                .map(pieces -> {
                    StringBuilder rest = new StringBuilder(text);
                    pieces.filter(piece -> isOfThePhrase(piece.of(text)))
                            .sorted(Comparator.comparingInt(Range::start).reversed())
                            .forEach(piece -> rest.replace(piece.start(), piece.end(), GAP));
                    return GAPS.matcher(rest).replaceAll(GAP);
                })
                .filter(rest -> !holdsPhrase.test(passage(rest)))
                .findFirst()
                .orElse(text);
    }

    private boolean isOfThePhrase(String piece) {
        Passage passage = passage(piece);
        return phrase.stream().anyMatch(word -> word.isIn(passage));
    }

    private Passage passage(String text) {
        return new Passage(analyzer, text);
    }
}

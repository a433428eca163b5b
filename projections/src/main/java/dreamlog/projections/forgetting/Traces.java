package dreamlog.projections.forgetting;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.WordClass;
import dreamlog.projections.language.WordSettings;
import dreamlog.projections.likeness.Subjecthood;
import dreamlog.projections.text.Claims;
import dreamlog.projections.text.Items;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Recognises what is being forgotten, at two strengths. {@link #test} is for our own copies and errs towards a match,
 * since findings outlive the text that they came from. {@link #statedIn} is for what a person wrote.
 */
public final class Traces implements Predicate<String> {
    private final Analyzer analyzer;
    private final List<Statement> statements;
    private final List<String> codes;
    private final List<Pattern> codePatterns;
    private final List<String> wordings;
    private final Set<String> inUse = new HashSet<>();
    private final String phrase;
    private final List<Sought> phraseWords;

    /** No word of the surviving texts is distinctive: they are the other facts, and the names of those who chat here. */
    public Traces(WordSettings words, List<String> statements, Optional<String> phrase, List<String> surviving) {
        analyzer = new Analyzer(words);
        wordings = Stream.concat(statements.stream(), phrase.stream()).toList();
        for (String text : wordings.isEmpty() ? List.<String>of() : surviving) {
            Passage passage = new Passage(analyzer, text);
            passage.tokens().forEach(token -> inUse.add(token.stem()));
            Rarity.codesIn(passage.bare()).forEach(inUse::add);
        }
        Rarity rarity = new Rarity(analyzer);
        this.statements = statements.stream()
                .map(text -> new Statement(
                        analyzer,
                        text,
                        (token, language) -> !inUse.contains(token.stem()) && rarity.isRare(token, language)))
                .toList();
        codes = statements.stream()
                .map(Spelling::bare)
                .flatMap(Rarity::codesIn)
                .filter(code -> !inUse.contains(code))
                .distinct()
                .toList();
        codePatterns = codes.stream().map(Rarity::patternOf).toList();
        Passage typed = new Passage(analyzer, phrase.orElse(""));
        this.phrase = typed.bare().strip().replaceFirst("(?<=[^.!?。])[.!?。]+$", "");
        phraseWords = typed.tokens().stream()
                .map(token -> Sought.of(token, typed.language()))
                .toList();
    }

    /** Whether the text states it, or holds a distinctive word of it. */
    @Override
    public boolean test(String text) {
        if (statements.isEmpty() && phrase.isEmpty()) {
            return false;
        }
        Passage passage = new Passage(analyzer, text);
        return holdsPhrase(passage)
                || codePatterns.stream()
                        .anyMatch(code -> code.matcher(passage.bare()).find())
                || statements.stream().anyMatch(statement -> statement.leavesATraceIn(passage));
    }

    /** A far cheaper test, of a text's UTF-8 bytes, that lets through at least what {@link #test} matches. Any thread may use it. */
    public Predicate<byte[]> sieve() {
        List<Sieve> sieves = new ArrayList<>();
        for (Statement statement : statements) {
            sieves.add(statement.sieve(codes));
        }
        if (!phrase.isEmpty()) {
            sieves.add(new Sieve(
                    List.of(phrase),
                    phraseWords.stream().map(Sought::beginning).toList(),
                    Math.max(1, phraseWords.size())));
        }
        return sieves.stream()
                .<Predicate<byte[]>>map(sieve -> sieve)
                .reduce(Predicate::or)
                .orElse(text -> false);
    }

    /** Whether the text says what a fact said, or holds the phrase. */
    public boolean statedIn(String text) {
        Passage passage = new Passage(analyzer, text);
        return holdsPhrase(passage) || statements.stream().anyMatch(statement -> statement.isStatedIn(passage));
    }

    /**
     * What stays of a claim of memory: all of it, nothing, or less. Nothing undoes that, so this errs towards keeping.
     *
     * @param inProfile whether the claim is of USER.md, where one that names nobody is about the owner
     */
    private String leftOf(String claim, List<String> context, boolean inProfile, List<String> ownersNames) {
        Passage passage = new Passage(analyzer, claim);
        if (holdsPhrase(passage)) {
            String rest = new Excision(analyzer, phraseWords, this::holdsPhrase).of(passage);
            return rest.equals(passage.text()) ? claim : rest;
        }
        boolean owners = inProfile || passage.tokens().stream().limit(1).anyMatch(token -> token.is(WordClass.USER));
        String subject = context.stream()
                .map(text -> new Fields(analyzer, text).subject())
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse("");
        Predicate<String> says = text -> {
            Passage part = new Passage(analyzer, text);
            Passage named =
                    subject.isEmpty() || !new Fields(analyzer, text).subject().isEmpty()
                            ? part
                            : new Passage(analyzer, subject + " " + text);
            return statements.stream()
                    .anyMatch(statement -> (statement.isAllOf(part) || statement.isAllOf(named))
                            && !(owners
                                    && statement.isAboutNoneOf(Stream.concat(
                                            Stream.of(named),
                                            ownersNames.stream().map(name -> new Passage(analyzer, name)))))
                            && !Subjecthood.ofAnotherPerson(analyzer, statement.text(), text, context));
        };
        return says.test(claim) ? "" : new Fields(analyzer, claim).without(says).orElse(claim);
    }

    /** A stretch of an entry, and what stays of it, which may be nothing. */
    public record Cut(Claims.Claim claim, String kept) {
        public String in(String entry) {
            return Claims.edited(entry, claim, kept.isEmpty() ? null : kept).strip();
        }
    }

    /** The last cut that an entry needs; empty once it needs none. Where its opening goes, the claim that follows is given the subject. */
    public Optional<Cut> cutIn(String entry, boolean inProfile, List<String> ownersNames) {
        List<Claims.Claim> claims = Claims.of(entry);
        for (int at = claims.size() - 1; at >= 0; at--) {
            Claims.Claim claim = claims.get(at);
            String words = claim.of(entry);
            String kept = mayBeIn(words)
                    ? leftOf(words, Items.contextAt(entry, claim.start()), inProfile, ownersNames)
                    : words;
            if (!kept.equals(words)) {
                return Optional.of(
                        kept.isEmpty() && at + 1 < claims.size()
                                ? handingOn(entry, claim, claims.get(at + 1), inProfile)
                                : new Cut(claim, kept));
            }
        }
        return Optional.empty();
    }

    private boolean mayBeIn(String claim) {
        Passage passage = new Passage(analyzer, claim);
        return holdsPhrase(passage) || statements.stream().anyMatch(statement -> statement.sharesAWordWith(passage));
    }

    /** In USER.md a label before a full stop heads only its own sentence, and "the user" goes without saying. */
    private Cut handingOn(String entry, Claims.Claim going, Claims.Claim next, boolean inProfile) {
        String subject = new Fields(analyzer, going.of(entry)).subject();
        boolean labelled = !Fields.labelOf(going.of(entry)).isEmpty();
        boolean needed = Items.at(entry, going.start()).equals(Items.at(entry, next.start()))
                && new Fields(analyzer, next.of(entry)).subject().isEmpty()
                && !Subjecthood.isASentence(analyzer, next.of(entry))
                && !new Passage(analyzer, subject).content().isEmpty()
                && !statedIn(subject)
                && !(inProfile && labelled && going.of(entry).matches("(?s).*[.。]"));
        return needed
                ? new Cut(new Claims.Claim(going.start(), next.end()), Fields.labelled(subject, next.of(entry)))
                : new Cut(going, "");
    }

    /** What stays of a whole entry or fact. */
    public String leftOf(String entry) {
        String rest = entry;
        for (Optional<Cut> cut = cutIn(rest, false, List.of()); cut.isPresent(); cut = cutIn(rest, false, List.of())) {
            rest = cut.get().in(rest);
        }
        return rest.strip();
    }

    /** Recognises what may say the same in other words. */
    public Allusions allusions() {
        return new Allusions(analyzer, wordings, inUse);
    }

    /** Its words in one sentence, each whole and in any inflection. */
    private boolean holdsPhrase(Passage text) {
        return text.holdsWhole(phrase)
                || (!phraseWords.isEmpty()
                        && phraseWords.stream().allMatch(word -> word.mayBeIn(text))
                        && text.sentences()
                                .anyMatch(sentence -> phraseWords.stream().allMatch(word -> word.isIn(sentence))));
    }
}

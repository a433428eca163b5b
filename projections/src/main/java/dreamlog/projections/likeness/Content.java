package dreamlog.projections.likeness;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.Range;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import dreamlog.projections.language.WordFrequency;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All that a text says, clause by clause, so that another version of it can be held to account for each word. */
final class Content {
    /** A word rarer than this, on the Zipf scale, carries too much to be dropped. */
    private static final double EVERYDAY = 4.0;

    private static final int SHORTEST_ABBREVIATION = 3;
    private static final int COMMON_ROOT = 5;
    private static final Pattern SEAM = Pattern.compile("[,.!?]\\s|[;|()\\n，；。！？、（）]|\\s[—–·•-]\\s");
    private static final Pattern CODE = Pattern.compile("`([^`\\n]++)`|[\\w~$@/.=:+%#?&\\\\-]++");
    private static final Pattern CODE_LIKE = Pattern.compile(
            "(?:[~$@/.]|--?)[\\w/].*|.*(?:\\w[._@=\\\\]++\\w|://).*|.*\\p{L}\\d.*|[a-z\\d-]++/[\\w/]*+[-/].*");
    private static final Set<WordRole> DECISIVE =
            EnumSet.of(WordRole.LIMIT, WordRole.OPPOSED, WordRole.SINGLE, WordRole.KIN);

    /** How much hangs on a word. */
    enum Load {
        /** Padding, and verbs such as "uses" that a colon can stand for. */
        LIGHT,
        EVERYDAY,
        /** It may change its form, but not go. */
        TELLING,
        /** A name or a number. */
        EXACT
    }

    /** @param phrase counts up at each clause and each preposition */
    record Word(String key, String written, Load load, boolean negated, int clause, int phrase, Range range) {
        /** In any form, or cut short. */
        boolean matches(Word other) {
            if (key.equals(other.key) || written.equals(other.written)) {
                return true;
            }
            if (Analyzer.mayBeUnspaced(written) && load != Load.EXACT && other.load != Load.EXACT) {
                return written.contains(other.written) || other.written.contains(written);
            }
            return load != Load.EXACT
                    && other.load != Load.EXACT
                    && (beginAlike(written, other.written)
                            || (Math.min(key.length(), other.key.length()) > SHORTEST_ABBREVIATION
                                    && beginAlike(key, other.key)));
        }

        private static boolean beginAlike(String one, String other) {
            int shorter = Math.min(one.length(), other.length());
            return shorter >= SHORTEST_ABBREVIATION && one.regionMatches(0, other, 0, Math.min(shorter, COMMON_ROOT));
        }

        boolean number() {
            return Character.isDigit(key.charAt(0));
        }

        boolean carries() {
            return load != Load.LIGHT;
        }
    }

    final String text;
    final List<Word> words = new ArrayList<>();
    /** Commands, paths, links, versions and the like, which only their own spelling says. */
    final Set<String> codes = new LinkedHashSet<>();
    /** The groups of words such as "only", "unless" and "used to" that it holds. */
    final Set<String> qualifiers;
    /** For each negation, the key of the word that it bears on. */
    final List<String> negations = new ArrayList<>();

    Content(Analyzer analyzer, String text) {
        this.text = text;
        String language = analyzer.languageOf(text);
        Padding padding = Padding.of(language);
        qualifiers = padding.qualifiersIn(text);
        CODE.matcher(text).results().forEach(found -> {
            String code = found.group(1) != null
                    ? found.group(1).strip()
                    : found.group().replaceFirst("^[:?]+", "").replaceFirst("[.:?]+$", "");
            if (found.group(1) != null
                    || (CODE_LIKE.matcher(code).matches() && !code.matches("(?i)(\\p{L}\\.)+\\p{L}"))) {
                codes.add(code);
            }
        });
        read(Wording.of(analyzer, text).terms, analyzer.tokens(text), padding, language);
    }

    private void read(List<Term> terms, List<Token> tokens, Padding padding, String language) {
        List<Range> fillers = padding.fillersIn(text);
        List<Range> roles = padding.rolesIn(text);
        int clause = 0;
        int phrase = 0;
        int end = 0;
        int waiting = 0;
        boolean aside = false;
        Iterator<Token> rest = tokens.iterator();
        Token token = null;
        for (Term term : terms) {
            Range range = term.range();
            while (token == null || (token.range().end() <= range.start() && rest.hasNext())) {
                token = rest.next();
            }
            boolean seam = end < range.start()
                    && SEAM.matcher(text.substring(end, range.start())).find();
            if (seam || term.is(WordRole.AND) || within(roles, range)) {
                clause++;
                phrase++;
                for (; waiting > 0 && !words.isEmpty(); waiting--) {
                    negations.add(words.get(words.size() - 1).key);
                }
            } else if (token.is(WordClass.PREPOSITION)) {
                phrase++;
            }
            // A negation does not reach into a bracket.
            aside = !term.is(WordRole.NOT)
                    && (aside || (seam && text.substring(end, range.start()).matches("(?s).*[(（].*")))
                    && term.negated();
            end = range.end();
            boolean filler = within(fillers, range);
            if (term.is(WordRole.NOT) || token.is(WordClass.NEGATED_FORM)) {
                waiting++;
            }
            if (term.content() && !term.is(WordRole.NOT)) {
                // Of a common word of two characters, one may stand for both.
                boolean whole = token.isUnspaced() && !rare(term, token, language);
                Word word = new Word(
                        term.key(),
                        whole ? token.folded() : Analyzer.fold(range.of(text)),
                        filler && !term.number() ? Load.LIGHT : loadOf(term, token, language),
                        term.negated() && !aside,
                        clause,
                        phrase,
                        range);
                words.add(word);
                for (; waiting > 0 && word.carries(); waiting--) {
                    negations.add(word.key);
                }
            }
        }
        for (; waiting > 0; waiting--) {
            negations.add(words.isEmpty() ? "" : words.get(words.size() - 1).key);
        }
    }

    private static boolean within(List<Range> ranges, Range range) {
        return ranges.stream().anyMatch(one -> one.start() <= range.start() && range.end() <= one.end());
    }

    /** German writes every noun with a capital. A script without capitals hides its names, so there a lone character or a listed place may be one. */
    private Load loadOf(Term term, Token token, String language) {
        boolean rare = rare(term, token, language);
        boolean inner = token.is(WordClass.NAME_LIKE)
                && !text.substring(0, term.range().start()).matches("(?s)(.*[\\n|])?[\\s*_#>•-]*");
        if (term.number()
                || token.is(WordClass.GIVEN_NAME)
                || (term.kind() == Term.Kind.NAME && inner && (rare || !language.equals("de")))) {
            return Load.EXACT;
        }
        if (term.roles().stream().anyMatch(DECISIVE::contains) && !token.is(WordClass.LIGHT)) {
            return Load.TELLING;
        }
        if (token.is(WordClass.LIGHT) || token.is(WordClass.USER) || !token.isContent()) {
            return Load.LIGHT;
        }
        return rare
                        || (token.isUnspaced()
                                && (token.folded().length() == 1
                                        || !token.meanings().isEmpty()))
                ? Load.TELLING
                : Load.EVERYDAY;
    }

    private static boolean rare(Term term, Token token, String language) {
        return Stream.of(token.folded(), token.stem(), token.isUnspaced() ? "" : term.key())
                .allMatch(form -> Stream.of(form.split(" ", -1))
                        .anyMatch(word -> WordFrequency.of(language).zipf(word) < EVERYDAY));
    }

    boolean has(Word word) {
        return words.stream().anyMatch(word::matches);
    }

    Stream<Word> occurrences(Word word) {
        return words.stream().filter(word::matches);
    }

    /** Whether a word of it begins so, even one that says nothing here. */
    boolean opensAWordWith(String letters) {
        return Pattern.compile(
                        (Analyzer.mayBeUnspaced(letters) ? "" : "(?<!\\p{L})") + Pattern.quote(letters),
                        Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE)
                .matcher(text)
                .find();
    }

    /** Not as a part of a longer one. */
    boolean spells(String code) {
        return Pattern.compile("(?<![\\w~$]|\\w[.-])" + Pattern.quote(code) + "(?!\\w|[.-]\\w)")
                .matcher(text)
                .find();
    }

    List<List<Word>> clauses() {
        return List.copyOf(words.stream()
                .collect(Collectors.groupingBy(Word::clause, TreeMap::new, Collectors.toList()))
                .values());
    }

    List<Word> clauseOf(Word word) {
        return words.stream().filter(other -> other.clause == word.clause).toList();
    }

    /** Whether it still says a clause of another text: each telling word of it, and half of all. */
    boolean keeps(List<Word> clause) {
        List<Word> counted = clause.stream().anyMatch(Word::carries)
                ? clause.stream().filter(Word::carries).toList()
                : List.of();
        return counted.stream().allMatch(word -> word.load == Load.EVERYDAY || has(word))
                && 2 * counted.stream().filter(this::has).count() >= counted.size();
    }

    /** Whether it denies a word that the other text only affirms, or the other way round. */
    boolean turns(Word word, Stream<Word> inOther) {
        Set<Boolean> theirs = inOther.map(Word::negated).collect(Collectors.toSet());
        Set<Boolean> ours = occurrences(word).map(Word::negated).collect(Collectors.toSet());
        return word.carries() && !ours.isEmpty() && !theirs.isEmpty() && Collections.disjoint(ours, theirs);
    }
}

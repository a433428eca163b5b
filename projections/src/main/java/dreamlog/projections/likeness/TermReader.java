package dreamlog.projections.likeness;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.Quantity;
import dreamlog.projections.language.Range;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import dreamlog.projections.likeness.Term.Kind;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the analyzer's tokens into terms: merges synonyms, splits Chinese, scopes negations. */
final class TermReader {
    static final String PLAIN_NUMBER = "number";
    private static final String CLAUSE_BREAKS = ",;.!?\n，；。！？";
    private static final int LONGEST_HAN_ENTRY = 3;
    private static final Set<WordRole> NO_ROLES = Set.of();
    private static final long NEGATING =
            WordClass.maskOf(WordClass.NEGATION, WordClass.WITHOUT, WordClass.NEGATION_AFTER);
    private static final long GRAMMATICAL =
            NEGATING | WordClass.maskOf(WordClass.AND, WordClass.PAST, WordClass.FUTURE);

    private final String text;
    private final List<Token> tokens;
    private final boolean chinese;
    private final Glossary glossary;
    private final List<Term> terms = new ArrayList<>();
    private int clause;
    private boolean negating;

    private TermReader(Analyzer analyzer, String text) {
        String language = analyzer.languageOf(text);
        this.text = text;
        this.tokens = analyzer.tokens(text);
        this.chinese = language.equals("zh");
        this.glossary = Glossary.of(language);
    }

    static List<Term> read(Analyzer analyzer, String text) {
        TermReader reader = new TermReader(analyzer, text);
        for (int i = 0; i < reader.tokens.size(); ) {
            i = reader.readFrom(i);
        }
        ClockTimes.unify(reader.terms);
        return reader.terms;
    }

    private int readFrom(int i) {
        Token token = tokens.get(i);
        for (int at = i == 0 ? text.length() : tokens.get(i - 1).range().end();
                at < token.range().start();
                at++) {
            if (CLAUSE_BREAKS.indexOf(text.charAt(at)) >= 0) {
                clause++;
                negating = false;
                break;
            }
        }
        if (token.is(WordClass.USER)) {
            add("user", Kind.OPENER, NO_ROLES, "", token.range());
        } else if (splittable(i)) {
            return readHan(i);
        } else if (token.quantity() != null || token.is(WordClass.NUMBER)) {
            readNumber(token);
        } else if ((token.folded().equals("am") || token.folded().equals("pm"))
                && i > 0
                && tokens.get(i - 1).quantity() != null) {
            add(token.folded(), Kind.WORD, NO_ROLES, ClockTimes.HALF_OF_DAY, token.range());
        } else {
            Glossary.Entry phrase = i + 1 < tokens.size() ? glossary.phrase(token, tokens.get(i + 1)) : null;
            if (phrase != null) {
                add(
                        phrase.key,
                        phrase.content ? Kind.WORD : Kind.GLUE,
                        phrase.roles,
                        phrase.group,
                        new Range(
                                token.range().start(), tokens.get(i + 1).range().end()));
                return i + 2;
            }
            readWord(token, i > 0 && tokens.get(i - 1).is(WordClass.STOPWORD));
        }
        return i + 1;
    }

    private void readWord(Token token, boolean afterAuxiliary) {
        Glossary.Entry entry = glossary.word(token);
        int start = token.range().start();
        boolean letterName = token.is(WordClass.CAPITALISED)
                && token.folded().length() == 1
                && !token.is(WordClass.I)
                && !terms.isEmpty()
                && terms.get(terms.size() - 1).clause() == clause;
        if (letterName || (start > 0 && text.charAt(start - 1) == '@')) {
            add(token.stem(), Kind.NAME, NO_ROLES, "", token.range());
            return;
        }
        boolean content = entry == null ? token.isContent() : entry.content;
        Kind kind = !content
                ? Kind.GLUE
                : entry != null && !entry.roles.contains(WordRole.KIN)
                        ? Kind.WORD
                        : token.is(WordClass.NAME_LIKE) && entry == null
                                ? Kind.NAME
                                : token.is(WordClass.CAPITALISED) ? Kind.OPENER : Kind.WORD;
        Set<WordRole> roles = entry == null ? NO_ROLES : entry.roles;
        WordRole tense = kind == Kind.WORD && !afterAuxiliary ? glossary.tenseOf(token.folded()) : null;
        if (tense != null || token.isAny(GRAMMATICAL)) {
            roles = withGrammar(roles, token, tense);
        }
        if (token.is(WordClass.NEGATION_AFTER)) {
            negateLastWord();
        }
        negating &= !token.is(WordClass.CONJUNCTION) && !token.is(WordClass.AND);
        add(
                entry == null ? glossary.root(token.stem()) : entry.key,
                kind,
                roles,
                entry == null ? "" : entry.group,
                token.range());
        if (token.is(WordClass.NEGATED_FORM)) {
            negateLastWord();
        }
    }

    private static Set<WordRole> withGrammar(Set<WordRole> listed, Token token, @Nullable WordRole tense) {
        Set<WordRole> roles = tense == null ? EnumSet.noneOf(WordRole.class) : EnumSet.of(tense);
        roles.addAll(listed);
        if (token.isAny(NEGATING)) {
            roles.add(WordRole.NOT);
        }
        if (token.is(WordClass.AND)) {
            roles.add(WordRole.AND);
        }
        if (token.is(WordClass.PAST)) {
            roles.add(WordRole.PAST);
        }
        if (token.is(WordClass.FUTURE)) {
            roles.add(WordRole.FUTURE);
        }
        return roles;
    }

    private void readNumber(Token token) {
        Quantity quantity = token.quantity();
        Range range = token.range();
        if (quantity == null || quantity.kind() == Quantity.Kind.NUMBER) {
            add(token.stem(), Kind.NUMBER, NO_ROLES, PLAIN_NUMBER, range);
        } else if (quantity.kind() == Quantity.Kind.TIME) {
            // 19:00 reads as "7 pm", so that it meets both that and a plain "at 7".
            int hour = (int) quantity.value() / 60;
            int minute = (int) quantity.value() % 60;
            add(ClockTimes.key(hour, minute), Kind.NUMBER, NO_ROLES, PLAIN_NUMBER, range);
            if (hour > 12 || text.charAt(range.start()) == '0') {
                add(hour > 12 ? "pm" : "am", Kind.WORD, NO_ROLES, ClockTimes.HALF_OF_DAY, range);
            }
        } else if (quantity.kind() == Quantity.Kind.DATE) {
            // In parts, so that it meets the same date in words.
            long date = (long) quantity.value();
            if (!isStamp(range)) {
                add(Long.toString(date % 100), Kind.NUMBER, NO_ROLES, PLAIN_NUMBER, range);
                add("MONTH" + date / 100 % 100, Kind.NUMBER, NO_ROLES, "MONTH", range);
                add(Long.toString(date / 10_000), Kind.NUMBER, NO_ROLES, PLAIN_NUMBER, range);
            }
        } else {
            add(
                    quantity.kind().name() + (long) quantity.value(),
                    Kind.NUMBER,
                    NO_ROLES,
                    quantity.kind().name(),
                    range);
        }
    }

    /** A date that opens the text or closes a bracket says when it was written. */
    private boolean isStamp(Range range) {
        return range.start() <= 2 || text.startsWith(")", range.end()) || text.startsWith("]", range.end());
    }

    /** A lone 一 is mostly the article, so it is read with the characters around it. */
    private boolean splittable(int i) {
        Token token = tokens.get(i);
        boolean article = token.folded().equals("一")
                && (i + 1 == tokens.size() || !tokens.get(i + 1).is(WordClass.UNIT));
        Quantity quantity = token.quantity();
        Range range = token.range();
        boolean partOfNumeral = quantity != null
                && quantity.kind() == Quantity.Kind.NUMBER
                && (HanNumerals.isAt(text, range.end())
                        || (i > 0
                                && tokens.get(i - 1).quantity() == null
                                && HanNumerals.isAt(text, range.start() - 1)));
        return chinese
                && Character.isIdeographic(text.charAt(range.start()))
                && !token.is(WordClass.USER)
                && (quantity == null || article || partOfNumeral)
                && characters(token).length() == range.end() - range.start();
    }

    private String characters(Token token) {
        return token.quantity() == null
                ? token.folded()
                : Analyzer.fold(token.range().of(text));
    }

    private int readHan(int first) {
        StringBuilder run = new StringBuilder(characters(tokens.get(first)));
        int next = first + 1;
        while (next < tokens.size()
                && splittable(next)
                && tokens.get(next).range().start()
                        == tokens.get(next - 1).range().end()) {
            run.append(characters(tokens.get(next++)));
        }
        int offset = tokens.get(first).range().start();
        for (int at = 0; at < run.length(); ) {
            int numeralEnd = HanNumerals.end(run, at);
            if (numeralEnd > at + 1) {
                add(
                        Long.toString(HanNumerals.value(run.substring(at, numeralEnd))),
                        Kind.NUMBER,
                        NO_ROLES,
                        PLAIN_NUMBER,
                        new Range(offset + at, offset + numeralEnd));
                at = numeralEnd;
                continue;
            }
            int end = Math.min(run.length(), at + LONGEST_HAN_ENTRY);
            while (end > at + 1 && glossary.form(run.substring(at, end)) == null) {
                end--;
            }
            Glossary.Entry entry = glossary.form(run.substring(at, end));
            Range range = new Range(offset + at, offset + end);
            Term last = terms.isEmpty() ? null : terms.get(terms.size() - 1);
            if (entry == null) {
                add(run.substring(at, end), Kind.HAN, NO_ROLES, "", range);
            } else if (entry.roles.contains(WordRole.MONTH_MARK)
                    && last != null
                    && last.group().equals(PLAIN_NUMBER)
                    && last.range().end() == range.start()) {
                terms.remove(terms.size() - 1);
                add(
                        "MONTH" + last.key(),
                        Kind.NUMBER,
                        NO_ROLES,
                        "MONTH",
                        new Range(last.range().start(), range.end()));
            } else {
                add(
                        entry.key,
                        !entry.content ? Kind.GLUE : entry.key.length() > 1 ? Kind.WORD : Kind.HAN,
                        entry.roles,
                        entry.group,
                        range);
            }
            at = end;
        }
        return next;
    }

    private void negateLastWord() {
        for (int i = terms.size() - 1; i >= 0 && terms.get(i).clause() == clause; i--) {
            Term term = terms.get(i);
            if (term.content()) {
                terms.set(i, new Term(term.key(), term.kind(), term.roles(), term.group(), term.range(), clause, true));
                return;
            }
        }
    }

    private void add(String key, Kind kind, Set<WordRole> roles, String group, Range range) {
        terms.add(new Term(key, kind, roles, group, range, clause, negating));
        negating |= roles.contains(WordRole.NOT);
    }
}

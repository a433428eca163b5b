package dreamlog.projections.forgetting;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.Range;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import dreamlog.projections.likeness.Subjecthood;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The things that one claim lists, as in "Noor: vegetarian, allergic to nuts and cycles to work". A forget takes one and leaves the rest. */
public final class Fields {
    private static final Pattern SEAM = Pattern.compile(",\\h++|[，、]\\h*+|\\h[|·•+]\\h");
    private static final Pattern BRACKETED = Pattern.compile("\\([^()]*+\\)|（[^（）]*+）|`[^`]*+`");
    private static final Pattern LABEL = Pattern.compile("[^,，:：`]{1,60}(?::[*_]*+\\h++|：[*_]*+\\h*+)");

    private final Analyzer analyzer;
    private final String claim;
    private final int head;
    private final List<Range> fields = new ArrayList<>();
    /** The last field that "and" joins on. */
    private int lastJoined = -1;

    public Fields(Analyzer analyzer, String claim) {
        this.analyzer = analyzer;
        this.claim = claim;
        head = labelOf(claim).length();
        List<Range> bracketed = BRACKETED
                .matcher(claim)
                .results()
                .map(found -> new Range(found.start(), found.end()))
                .toList();
        List<Range> ands = analyzer.tokens(claim).stream()
                .filter(token -> token.is(WordClass.AND))
                .map(Token::range)
                .toList();
        int start = head;
        for (Range seam : Stream.concat(
                        SEAM.matcher(claim).results().map(found -> new Range(found.start(), found.end())),
                        ands.stream())
                .sorted(Comparator.comparingInt(Range::start))
                .toList()) {
            if (seam.start() >= start
                    && bracketed.stream().noneMatch(one -> one.start() < seam.start() && seam.start() < one.end())) {
                add(start, seam.start());
                lastJoined = ands.contains(seam) ? fields.size() : lastJoined;
                start = seam.end();
            }
        }
        add(start, claim.replaceFirst("[.!。！]$", "").length());
    }

    /** With its colon; empty if the text opens with none. */
    static String labelOf(String text) {
        Matcher label = LABEL.matcher(text);
        return label.lookingAt() ? label.group() : "";
    }

    private void add(int start, int end) {
        String field = claim.substring(Math.min(start, end), end);
        if (!field.isBlank()) {
            fields.add(new Range(
                    end - field.stripLeading().length(),
                    start + field.stripTrailing().length()));
        }
    }

    /** Its label, or the person that it opens with. */
    public String subject() {
        return head > 0
                ? claim.substring(0, head).replaceFirst("[:：][*_\\h]*$", "")
                : Subjecthood.opening(analyzer, claim);
    }

    /** The fields that have these words, apart from the subject's. All of the claim if none has, or each. */
    public Range holding(String words) {
        Set<String> sought = keysOf(words);
        sought.removeAll(keysOf(subject()));
        List<Long> shared = fields.stream()
                .map(field -> keysOf(field.of(claim)).stream()
                        .filter(sought::contains)
                        .count())
                .toList();
        List<Range> found = IntStream.range(0, fields.size())
                .filter(i -> shared.get(i) > 0)
                .mapToObj(fields::get)
                .toList();
        return found.isEmpty()
                        || (found.get(0).equals(fields.get(0))
                                && found.get(found.size() - 1).equals(fields.get(fields.size() - 1)))
                ? new Range(0, claim.length())
                : new Range(found.get(0).start(), found.get(found.size() - 1).end());
    }

    /** Whether these facts leave none of its fields unsaid. */
    public boolean coveredBy(List<String> facts) {
        List<Range> said = facts.stream().map(this::holding).toList();
        return fields.stream()
                .allMatch(field ->
                        said.stream().anyMatch(part -> part.start() <= field.start() && field.end() <= part.end()));
    }

    /** The claim with a new fact in the place of the fields that state an old one. */
    public String with(String old, String now) {
        Range part = holding(old);
        if (part.end() - part.start() == claim.length()) {
            return now;
        }
        String words = now.replaceFirst("[.。]$", "");
        boolean repeats = part.start() > 0 && !subject().isEmpty() && words.startsWith(subject() + " ");
        return claim.substring(0, part.start())
                + (repeats ? words.substring(subject().length() + 1) : words)
                + claim.substring(part.end());
    }

    private Set<String> keysOf(String text) {
        return new Passage(analyzer, text)
                .content().stream()
                        .filter(token -> !token.is(WordClass.LIGHT))
                        .map(Passage::keyOf)
                        .collect(Collectors.toCollection(HashSet::new));
    }

    /** Some fields as a statement of their own. */
    public String alone(Range part) {
        return part.start() == 0 ? part.of(claim) : (subject() + " " + part.of(claim)).strip();
    }

    /** The claim without the fewest fields that say all of something; empty if no fields short of the whole do. */
    Optional<String> without(Predicate<String> says) {
        for (int count = 1; count < fields.size(); count++) {
            for (int first = 0; first + count <= fields.size(); first++) {
                Range part = new Range(
                        fields.get(first).start(), fields.get(first + count - 1).end());
                if (says.test(alone(part))
                        || (first > 0 && first <= lastJoined && says.test(verbBefore(first) + part.of(claim)))) {
                    return Optional.of(cut(first, first + count));
                }
            }
        }
        return Optional.empty();
    }

    /** "Likes tea and coffee": the words up to the last verb or preposition serve the fields that follow too. */
    private int objectIn(Range field) {
        return analyzer.tokens(claim).stream()
                .filter(token -> token.range().start() >= field.start()
                        && token.range().end() < field.end()
                        && (token.is(WordClass.LIGHT) || token.is(WordClass.PREPOSITION)))
                .mapToInt(token -> token.range().end())
                .max()
                .orElse(-1);
    }

    private String verbBefore(int field) {
        return IntStream.iterate(field - 1, i -> i >= 0, i -> i - 1)
                .filter(i -> objectIn(fields.get(i)) >= 0)
                .mapToObj(i -> alone(new Range(fields.get(i).start(), objectIn(fields.get(i)))) + " ")
                .findFirst()
                .orElse("");
    }

    private String cut(int first, int end) {
        if (end == fields.size()) {
            return claim.substring(0, fields.get(first - 1).end())
                    + claim.substring(fields.get(end - 1).end());
        }
        Range next = fields.get(end);
        String rest = claim.substring(next.start());
        int object = objectIn(fields.get(first));
        List<Token> following = new Passage(analyzer, next.of(claim)).content();
        if (object >= 0
                && end <= lastJoined
                && objectIn(next) < 0
                && (following.size() == 1 || following.stream().allMatch(token -> token.is(WordClass.CAPITALISED)))) {
            return claim.substring(0, object) + (Analyzer.mayBeUnspaced(rest) ? "" : " ") + rest;
        }
        if (first > 0) {
            return claim.substring(0, fields.get(first - 1).end())
                    + claim.substring(fields.get(end - 1).end());
        }
        return head > 0 || subject().isEmpty() ? claim.substring(0, head) + rest : labelled(subject(), rest);
    }

    static String labelled(String subject, String text) {
        return subject + (Analyzer.mayBeUnspaced(subject) ? "：" : ": ") + text;
    }
}

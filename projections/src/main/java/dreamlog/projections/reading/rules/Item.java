package dreamlog.projections.reading.rules;

import dreamlog.events.Finding.Mention;
import dreamlog.events.Finding.Near;
import dreamlog.events.Span;
import dreamlog.events.TextId;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.likeness.Subjecthood;
import dreamlog.projections.text.Claims;
import dreamlog.projections.text.Items;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An entry, or an item of a Markdown file, as facts are compared with it. */
record Item(UnsealedInput.Line line, Items.Item item, boolean whole) {
    private static final Pattern BOLD_LABEL = Pattern.compile("^\\*\\*([^*:：\\n]{1,40})(?:[:：]\\*\\*|\\*\\*[:：])");
    private static final Pattern SETTING = Pattern.compile("[^,:，：]{1,40}(?=[,:]\\s|[，：])");

    static Stream<Item> in(UnsealedInput.Line line) {
        List<Items.Item> items = Items.of(line.text());
        return items.size() > 1
                ? items.stream().map(item -> new Item(line, item, false))
                : Stream.of(new Item(line, new Items.Item(0, line.text().length(), ""), true));
    }

    Span span() {
        return new Span(line.id(), item.start(), item.end());
    }

    /** With its headings. */
    String alone() {
        return (item.under().isEmpty() ? "" : item.under() + ": ") + item.of(line.text());
    }

    /** The same for word rules, which would take a heading or a bold label for the subject: so those come last. Offsets stay the item's. */
    String compared() {
        String text = item.of(line.text());
        Matcher label = BOLD_LABEL.matcher(text);
        String labels = (label.lookingAt() ? label.group(1) + "; " : "") + item.under();
        return labels.isEmpty()
                ? text
                : label.replaceFirst(found -> " ".repeat(found.end())) + "; " + labels.toLowerCase(Locale.ROOT);
    }

    /** A stretch of {@link #compared} as one of the entry; none if it lies in the labels. */
    Stream<Span> inEntry(Span words) {
        return item.start() + words.end() > item.end()
                ? Stream.empty()
                : Stream.of(new Span(line.id(), item.start() + words.start(), item.start() + words.end()));
    }

    Near near(TextId fact, double overlap) {
        return new Near(fact, line.id(), overlap, whole ? null : span());
    }

    private List<Span> claims() {
        String text = item.of(line.text());
        return Claims.of(text).stream()
                .map(claim -> new Span(line.id(), item.start() + claim.start(), item.start() + claim.end()))
                .toList();
    }

    private String textOf(Span claim) {
        return line.text().substring(claim.start(), claim.end());
    }

    Span nearestTo(Analyzer analyzer, String fact) {
        return claims().stream()
                .max(Comparator.comparingInt(claim -> Subjecthood.shared(analyzer, fact, textOf(claim))))
                .orElse(span());
    }

    /** A claim without a subject has that of the claims before it, or of its headings. */
    boolean speaksOfAnother(Analyzer analyzer, String fact) {
        Span claim = nearestTo(analyzer, fact);
        return Subjecthood.differs(analyzer, fact, textOf(claim), Items.contextAt(line.text(), claim.start()));
    }

    /** Whether other claims follow this one, and it is the first. */
    boolean opensWith(Span claim) {
        List<Span> claims = claims();
        return claims.size() > 1 && claims.get(0).overlaps(claim);
    }

    /** What tells whom or what a claim is about: the headings, and the item's first claim or the words that set its scene. */
    String scopeOf(Span claim) {
        Span first = claims().stream().findFirst().orElse(span());
        Matcher setting = SETTING.matcher(textOf(first));
        boolean labelled = setting.lookingAt()
                && !setting.group().isBlank()
                && textOf(first).length() > 2 * setting.end();
        return item.under() + "\n" + (labelled ? setting.group() : first.overlaps(claim) ? "" : textOf(first));
    }

    /** Whether a denial of one of these items is in words that name another, near-identical one. */
    static boolean meansAnother(
            Mention mention,
            List<Item> items,
            BiFunction<String, String, Subjecthood.Meant> among,
            UnsealedInput unsealed) {
        Span claim = mention.claim() == null ? Span.whole(mention.subject()) : mention.claim();
        return !mention.confirms()
                && items.stream()
                        .filter(item -> item.span().overlaps(claim))
                        .findFirst()
                        .flatMap(item -> unsealed.texts
                                .find(TextId.of(mention.message(), 0))
                                .map(said -> among.apply(item.alone(), said)))
                        .equals(Optional.of(Subjecthood.Meant.ANOTHER));
    }
}

package dreamlog.projections.reading.rules;

import dreamlog.events.Finding.Near;
import dreamlog.events.Span;
import dreamlog.events.TextId;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.likeness.Subjecthood;
import dreamlog.projections.text.Claims;
import dreamlog.projections.text.Items;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An entry, or an item of a Markdown file, as facts are compared with it. */
record Item(UnsealedInput.Line line, Items.Item item, boolean whole) {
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

    /** A stretch of {@link #alone} as one of the entry; none if it lies in the headings. */
    Stream<Span> inEntry(Span words) {
        int shift = item.end() - alone().length();
        return words.start() + shift < item.start()
                ? Stream.empty()
                : Stream.of(new Span(line.id(), words.start() + shift, words.end() + shift));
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
        List<String> context = new ArrayList<>(List.of(item.under().split(" > ", -1)));
        claims().stream()
                .filter(other -> other.start() < claim.start())
                .map(this::textOf)
                .forEach(context::add);
        Collections.reverse(context);
        return Subjecthood.differs(analyzer, fact, textOf(claim), context);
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
}

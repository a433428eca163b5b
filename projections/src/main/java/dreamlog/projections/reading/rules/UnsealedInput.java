package dreamlog.projections.reading.rules;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dreamlog.events.FileEvent.Entry;
import dreamlog.events.FileEvent.MemoryFile;
import dreamlog.events.Finding;
import dreamlog.events.Finding.Trait;
import dreamlog.events.Span;
import dreamlog.events.TextId;
import dreamlog.events.Texts;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.Range;
import dreamlog.projections.language.WordSettings;
import dreamlog.projections.ledger.Holdings;
import dreamlog.projections.ledger.NightInput;
import dreamlog.projections.likeness.Wording;
import dreamlog.projections.messages.Message;
import dreamlog.projections.screen.Hazard;
import dreamlog.projections.screen.Screen;
import dreamlog.projections.settings.Settings;
import dreamlog.projections.text.Batches;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Facts, entries and messages with their texts unsealed. A text that is gone is simply left out. */
public final class UnsealedInput {
    final Holdings held;

    /** By id, in order of time. */
    final Map<Long, Message> messages;

    final Texts texts;
    final Settings settings;
    final Analyzer analyzer;
    final int threads;

    /** The safe facts that have a text. */
    final List<Fact> facts = new ArrayList<>();

    final List<String> factTexts = new ArrayList<>();
    final List<Line> entries = new ArrayList<>();

    /** The claims of the safe entries of MEMORY.md and USER.md. */
    final List<EntryClaim> claims = new ArrayList<>();

    /** The mark of each unsafe text. */
    final Map<TextId, Finding> hazards = new LinkedHashMap<>();

    private final Map<String, Boolean> unsafeMessages;

    /** One entry of a memory file. */
    record Line(MemoryFile file, Entry entry, TextId id, String text) {}

    public UnsealedInput(NightInput input, Texts texts, int threads) {
        this(
                input.held(),
                input.personal(),
                input.messages(),
                texts,
                threads,
                Analyzer::new,
                new ConcurrentHashMap<>());
    }

    UnsealedInput(
            Holdings held,
            Map<String, List<Entry>> personal,
            Map<Long, Message> messages,
            Texts texts,
            int threads,
            Function<WordSettings, Analyzer> analyzers,
            Map<String, Boolean> unsafeMessages) {
        this.unsafeMessages = unsafeMessages;
        this.held = held;
        this.messages = messages;
        this.texts = texts;
        this.threads = threads;

        settings = withPersonal(held.settings(), personal, texts);
        analyzer = analyzers.apply(settings.words());
        Analyzer keeping = analyzer.keepingTexts();
        texts.expect(held.facts().stream().map(Fact::text).toList());
        List<Fact> readable = held.facts().stream()
                .filter(fact -> texts.find(fact.text()).isPresent())
                .toList();
        List<String> contents = readable.stream()
                .map(fact -> texts.find(fact.text()).orElseThrow())
                .toList();

        List<List<Finding>> screened = eachIndex(readable.size(), i -> {
            // Several readings follow, and each finds the fact already analysed.
            keeping.tokens(contents.get(i));
            return hazardOf(readable.get(i).text(), contents.get(i));
        });
        for (int i = 0; i < readable.size(); i++) {
            if (!screened.get(i).isEmpty()) {
                hazards.put(readable.get(i).text(), screened.get(i).get(0));
            } else {
                facts.add(readable.get(i));
                factTexts.add(contents.get(i));
            }
        }
        entries.addAll(linesOf(held.memory()));
        entries.stream()
                .filter(line -> line.file().target() != null && !hazards.containsKey(line.id()))
                .collect(Collectors.toMap(Line::id, line -> line, (first, copy) -> first, LinkedHashMap::new))
                .forEach((id, line) ->
                        claims.addAll(EntryClaim.in(requireNonNull(line.file().target()), id, line.text())));
    }

    /** Unseals the personal settings, unless the given settings already have their own. */
    public static Settings withPersonal(Settings plain, Map<String, List<Entry>> personal, Texts texts) {
        Map<String, JsonNode> lists = new HashMap<>();
        personal.forEach((key, elements) -> {
            ArrayNode list = JsonNodeFactory.instance.arrayNode();
            elements.forEach(element -> Optional.ofNullable(element.text())
                    .flatMap(texts::find)
                    .flatMap(Settings::json)
                    .ifPresent(list::add));
            lists.put(key, plain.byKey().getOrDefault(key, list));
        });
        return plain.with(lists);
    }

    /** Also screens each entry. */
    List<Line> linesOf(List<MemoryFile> files) {
        List<Line> lines = new ArrayList<>();
        for (MemoryFile file : files) {
            for (Entry entry : file.entries()) {
                TextId id = entry.text();
                if (id != null) {
                    screened(id).ifPresent(text -> lines.add(new Line(file, entry, id, text)));
                }
            }
        }
        return lines;
    }

    boolean unsafeToQuote(String message) {
        return unsafeMessages.computeIfAbsent(
                message, words -> Screen.hazardAtTheEnds(words).isPresent());
    }

    /** The text, noting any hazard in it. */
    Optional<String> screened(TextId id) {
        Optional<String> text = texts.find(id);
        text.ifPresent(found -> hazardOf(id, found).forEach(mark -> hazards.put(id, mark)));
        return text;
    }

    private static List<Finding> hazardOf(TextId id, String text) {
        return Screen.hazardOf(text).stream()
                .<Finding>map(hazard -> Finding.Marked.as(id, hazard == Hazard.SECRET ? Trait.SECRET : Trait.INJECTION))
                .toList();
    }

    @Nullable
    String textOrNull(@Nullable TextId id) {
        return id == null ? null : texts.find(id).orElse(null);
    }

    /** Maps a list on all threads. The result has the list's order whatever their number. */
    <T, R> List<R> each(List<T> items, Function<T, R> work) {
        return Batches.each(items, threads, work);
    }

    <R> List<R> eachIndex(int size, Function<Integer, R> work) {
        return each(IntStream.range(0, size).boxed().toList(), work);
    }

    Wording wording(String text) {
        return Wording.of(analyzer, text);
    }

    static Span span(TextId text, Range range) {
        return new Span(text, range.start(), range.end());
    }

    static List<Span> spans(TextId text, List<Range> ranges) {
        return ranges.stream().map(range -> span(text, range)).toList();
    }
}

package dreamlog.replay.judge;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Failure;
import dreamlog.events.Texts;
import dreamlog.events.log.LogReader;
import dreamlog.pipeline.judge.Label;
import dreamlog.projections.ledger.Verdicts;
import dreamlog.projections.rendering.Json;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * One judged pair for each fact, to be labelled blind. Ids are keyed digests, and each fact's lowest id is drawn: that is
 * random to anyone who labels, tells nothing of the verdict, and needs no manifest.
 */
public final class Sample {
    private static final int ID_BYTES = 8;

    private final JudgeRecord record;
    private final Texts texts;
    private final Instant now;
    private final SortedMap<String, Request> byId = new TreeMap<>();

    /** A pair without its verdict. */
    public record Item(String id, String fact, String message) {
        public ObjectNode json() {
            return Json.object().put("id", id).put("fact", fact).put("message", message);
        }
    }

    public Sample(LogReader log, Instant now) {
        record = JudgeRecord.of(log);
        texts = log.texts();
        this.now = now;
        for (Request request : record.judged()) {
            byId.put(
                    HexFormat.of()
                            .formatHex(
                                    Base64.getUrlDecoder().decode(log.digests().of("sample " + request.seq())),
                                    0,
                                    ID_BYTES),
                    request);
        }
        if (byId.isEmpty()) {
            throw new Failure(
                    "No pair has been judged yet. Set judge.mode to shadow, list what may be sent, and let a night run.");
        }
    }

    /** By id: the pairs of the facts that have no label yet, or only a {@code ?}. */
    public List<Item> open() {
        texts.expect(
                byId.values().stream().map(request -> request.sent().request()).toList());
        Set<Long> labelled = byId.values().stream()
                .filter(request -> labelOf(request).isPresent())
                .map(request -> request.sent().fact())
                .collect(Collectors.toSet());
        Set<Long> drawn = new HashSet<>();
        List<Item> items = new ArrayList<>();
        byId.forEach((id, request) -> {
            Optional<Label> label = labelOf(request);
            boolean wanted = labelled.contains(request.sent().fact())
                    ? label.equals(Optional.of(Label.UNDECIDED))
                    : Verdicts.fresh(request.sent().at(), now);
            if (wanted && !drawn.contains(request.sent().fact())) {
                request.question(texts).ifPresent(question -> {
                    drawn.add(request.sent().fact());
                    items.add(new Item(id, question.fact(), question.words()));
                });
            }
        });
        return items;
    }

    /** The pairs that have a label, in the order in which they got it. */
    public Map<Item, Label> labelled() {
        Map<Item, Label> labelled = new LinkedHashMap<>();
        byId.entrySet().stream()
                .filter(pair -> labelOf(pair.getValue()).isPresent())
                .sorted(Comparator.comparingLong(
                        pair -> record.labelOf(pair.getValue().sent().fact())
                                .orElseThrow()
                                .seq()))
                .forEach(pair -> item(pair.getKey())
                        .ifPresent(item ->
                                labelled.put(item, labelOf(pair.getValue()).orElseThrow())));
        return labelled;
    }

    /** The pair with this id, even from an earlier sample; empty if it is unknown or erased. */
    public Optional<Item> item(String id) {
        return Optional.ofNullable(byId.get(id))
                .flatMap(request -> request.question(texts))
                .map(question -> new Item(id, question.fact(), question.words()));
    }

    /** Whether the fact of this pair has a label other than {@code ?}. */
    public boolean settled(String id) {
        return Optional.ofNullable(byId.get(id))
                .flatMap(request -> record.labelOf(request.sent().fact()))
                .filter(known -> known.label() != Label.UNDECIDED)
                .isPresent();
    }

    /** Those of the labels that are news, by request, for {@link Label#record}. Unknown ids are left out. */
    public Map<Long, Label> news(Map<String, Label> labelsById) {
        Map<Long, Label> news = new LinkedHashMap<>();
        labelsById.forEach((id, label) -> {
            Request request = byId.get(id);
            if (request != null && !labelOf(request).equals(Optional.of(label))) {
                news.put(request.seq(), label);
            }
        });
        return news;
    }

    /** What {@link Label#record} calls the pair. */
    public long requestOf(Item item) {
        return requireNonNull(byId.get(item.id())).seq();
    }

    public boolean knows(String id) {
        return byId.containsKey(id);
    }

    /** Scores every label so far, with vetoes as this threshold gives them. */
    public Scorecard score(double tau) {
        List<Scorecard.Row> rows = byId.values().stream()
                .flatMap(request -> labelOf(request)
                        .map(label -> new Scorecard.Row(
                                request.sent().provider(), label, request.vetoes(tau), record.everMoved(request)))
                        .stream())
                .toList();
        List<String> unlabelled = open().stream()
                .map(Item::id)
                .filter(id -> labelOf(requireNonNull(byId.get(id))).isEmpty())
                .toList();
        return new Scorecard(rows, record.coverage(now), unlabelled);
    }

    private Optional<Label> labelOf(Request request) {
        return record.labelOf(request.sent().fact())
                .filter(known -> known.request() == request.seq())
                .map(JudgeRecord.Labelled::label);
    }
}

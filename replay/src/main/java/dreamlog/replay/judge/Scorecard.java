package dreamlog.replay.judge;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.pipeline.judge.Label;
import dreamlog.projections.rendering.Json;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Whether the labels show that vetoes can be trusted.
 *
 * @param rows one for each labelled fact
 * @param unlabelled the ids that still wait for a label
 */
public record Scorecard(List<Row> rows, Map<String, Double> coverage, List<String> unlabelled) {
    private static final double MOST_WRONG = 0.10;
    private static final double MOST_LOST = 0.20;
    private static final double LEAST_COVERAGE = 0.90;

    /** A second provider with more than one label in this many is scored on its own as well. */
    private static final int SPLIT_ABOVE_ONE_IN = 5;

    /** A label beside its verdict. It is changed if vetoes moved its fact in or out of a section. */
    public record Row(String provider, Label label, boolean vetoed, boolean changed) {
        boolean wrong() {
            return vetoed && label == Label.CONFIRMS;
        }
    }

    /** From best to worst. */
    public enum Readiness {
        READY,
        CONTINUE,
        NOT_READY
    }

    public Readiness readiness() {
        return byProvider().values().stream()
                .map(Scorecard::readiness)
                .reduce(overall(), (one, other) -> one.compareTo(other) > 0 ? one : other);
    }

    private Readiness overall() {
        if (Bounds.lower(wrong(), vetoes()) > MOST_WRONG) {
            return Readiness.NOT_READY;
        }
        return vetoesMissing() + confirmationsMissing() == 0 && covered() && wrongOnChanged() == 0
                ? Readiness.READY
                : Readiness.CONTINUE;
    }

    /** The fewest further labels with which the bounds could pass: that is, if none of them shows a wrong veto. */
    public int labelsNeeded() {
        return Math.max(
                vetoesMissing() + confirmationsMissing(),
                byProvider().values().stream().mapToInt(Scorecard::labelsNeeded).sum());
    }

    public boolean covered() {
        return !coverage.isEmpty() && coverage.values().stream().allMatch(share -> share >= LEAST_COVERAGE);
    }

    private Map<String, Scorecard> byProvider() {
        Map<String, List<Row>> groups = rows.stream().collect(Collectors.groupingBy(Row::provider));
        int second = groups.values().stream()
                .map(List::size)
                .sorted(Comparator.reverseOrder())
                .skip(1)
                .findFirst()
                .orElse(0);
        Map<String, Scorecard> cards = new TreeMap<>();
        if (second * SPLIT_ABOVE_ONE_IN > rows.size()) {
            groups.forEach((provider, own) -> cards.put(provider, new Scorecard(own, coverage, List.of())));
        }
        return cards;
    }

    private int vetoesMissing() {
        return Bounds.trialsMissing(wrong(), vetoes(), MOST_WRONG);
    }

    private int confirmationsMissing() {
        return Bounds.trialsMissing(wrong(), confirmations(), MOST_LOST);
    }

    private int vetoes() {
        return count(row -> row.vetoed() && row.label() != Label.UNDECIDED);
    }

    private int wrong() {
        return count(Row::wrong);
    }

    private int confirmations() {
        return count(row -> row.label() == Label.CONFIRMS);
    }

    private int wrongOnChanged() {
        return count(row -> row.wrong() && row.changed());
    }

    private int count(Predicate<Row> which) {
        return (int) rows.stream().filter(which).count();
    }

    public ObjectNode json() {
        ObjectNode json = figures().put("for_a_person", count(row -> row.label() == Label.UNDECIDED));
        json.set("unlabeled", Json.strings(unlabelled));
        byProvider()
                .forEach((provider, card) ->
                        json.withObjectProperty("by_provider").set(provider, card.figures()));
        return json;
    }

    private ObjectNode figures() {
        ObjectNode json = Json.object()
                .put("verdict", readiness().name().toLowerCase(Locale.ROOT))
                .put("labeled", count(row -> row.label() != Label.UNDECIDED))
                .put("vetoes", vetoes())
                .put("wrong_vetoes", wrong())
                .put("true_confirmations", confirmations())
                .put("wrong_lb", rounded(Bounds.lower(wrong(), vetoes())))
                .put("wrong_ub", rounded(Bounds.upper(wrong(), vetoes())))
                .put("lost_ub", rounded(Bounds.upper(wrong(), confirmations())))
                .put("wrong_on_changed", wrongOnChanged())
                .put("labels_needed", labelsNeeded())
                .put("vetoes_needed", vetoesMissing())
                .put("confirmations_needed", confirmationsMissing());
        ObjectNode shares = json.putObject("coverage");
        coverage.forEach((path, share) -> shares.put(path, rounded(share)));
        return json;
    }

    private static double rounded(double share) {
        return Math.round(share * 10_000) / 10_000.0;
    }
}

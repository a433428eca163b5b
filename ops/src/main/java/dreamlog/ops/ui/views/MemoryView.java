package dreamlog.ops.ui.views;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Decisions;
import dreamlog.ops.ui.live.Look;
import dreamlog.pipeline.effects.Effects;
import dreamlog.pipeline.effects.memory.TargetFile;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.sources.files.MemoryFiles;
import dreamlog.projections.beliefs.Assessment;
import dreamlog.projections.beliefs.Obstacle;
import dreamlog.projections.plan.Room;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Setting;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The memory files as they are on disk, beside the changes that are proposed for them. */
public final class MemoryView {
    private static final int MOST_SETTLED = 30;
    private static final int MOST_IN_LINE = 20;

    private MemoryView() {}

    public static JsonNode of(Look look) {
        Context context = look.context();
        ObjectNode json = Json.object()
                .put("mode", context.settings().text(Setting.APPLY_MODE))
                .put("timezone", context.settings().zone().getId())
                .put("bridge", look.ledger().memory().bridgeTrouble().orElse(null));
        json.set("files", Json.array(look.files(), file -> file(look, context, file)));

        Map<String, List<Proposal>> groups = look.ledger().proposals().changes().stream()
                // The fix of an entry is listed as the rewriting that stands for it.
                .filter(proposal ->
                        Effects.outcomeOf(look.ledger().proposals(), proposal).number() == proposal.number())
                .sorted(Comparator.comparing(Proposal::saidAt)
                        .thenComparingInt(Proposal::number)
                        .reversed())
                .collect(Collectors.groupingBy(proposal -> new ChangeCard(look).outOfOurHands(proposal)
                        ? "settled"
                        : groupOf(proposal, look.stateOf(proposal).status())));
        ChangeCard card = new ChangeCard(look);
        for (String group : List.of("open", "no_room", "under_way", "settled")) {
            List<Proposal> members = groups.getOrDefault(group, List.of());
            json.putObject(group)
                    .put("total", members.size())
                    .set(
                            "items",
                            Json.array(
                                    members.stream()
                                            .limit(group.equals("settled") ? MOST_SETTLED : members.size())
                                            .toList(),
                                    proposal -> group.equals("open") ? card.withDoubt(proposal) : card.of(proposal)));
        }
        return json.set(
                "in_line",
                Json.array(
                        groups.containsKey("no_room") ? inLine(look) : List.of(),
                        one -> Json.about(one.fact().ref())
                                .put("content", look.screened(one.fact().text()))
                                .put("days", one.support().days())
                                .put("private", look.confidential(one.fact()))));
    }

    static boolean waitsForAnswer(Proposal.Status status) {
        return status == Proposal.Status.OPEN || status == Proposal.Status.REFUSED;
    }

    private static String groupOf(Proposal proposal, Proposal.Status status) {
        return switch (status) {
            case NO_ROOM -> "no_room";
            case APPROVED, STAGED -> "under_way";
            case APPLIED -> proposal.owed() ? "under_way" : "settled";
            default -> waitsForAnswer(status) ? "open" : "settled";
        };
    }

    private static JsonNode file(Look look, Context context, MemoryFiles.OnDisk file) {
        String target = requireNonNull(file.target());
        int limit = Room.in(file.path(), file.chars(), context.settings()).limit();
        ObjectNode json = Json.object()
                .put("file", file.path())
                .put("target", target)
                .put("chars", file.chars())
                .put("switched_on", TargetFile.switchedOn(context.config().hermes(), target));
        if (limit > 0 && limit < Integer.MAX_VALUE) {
            long percent = Math.round(100.0 * file.chars() / limit);
            int full = context.settings().whole(Setting.MEMORY_FULL_PERCENT);
            json.put("limit", limit).put("percent", percent).put("pressing", full > 0 && percent >= full);
        }
        return json.set("entries", Json.array(file.entries(), new EntryView(look, target)::of));
    }

    /** Only a few proposals wait for room at a time. These facts have earned one, and have none yet. */
    private static List<Assessment> inLine(Look look) {
        Set<String> proposed = look.ledger().proposals().changes().stream()
                .flatMap(proposal -> Stream.ofNullable(proposal.terms().fact()))
                .map(Decisions.FactRef::fingerprint)
                .collect(Collectors.toSet());
        return look.beliefs().all().stream()
                .filter(one -> one.passesBut(Obstacle.RESTING)
                        && !proposed.contains(one.fact().fingerprint()))
                .sorted(Comparator.comparingInt(
                                (Assessment one) -> -one.support().days())
                        .thenComparingDouble(one -> -one.score().total()))
                .limit(MOST_IN_LINE)
                .toList();
    }
}

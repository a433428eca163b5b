package dreamlog.ops.simulation;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.pipeline.app.NightRun;
import dreamlog.projections.settings.Setting;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A message that Hermes has deleted loses its text a week after a night could first see that, unless the settings keep it. */
final class NoMessageOutlivesHermes implements Invariant {
    private static final Duration WEEK = Duration.ofDays(7);

    private final World world;
    private final Map<Instant, Instant> missedBy = new HashMap<>();

    NoMessageOutlivesHermes(World world) {
        this.world = world;
    }

    @Override
    public void afterNight(NightRun.Result night, boolean disturbed) {
        if (disturbed || world.chatsLocked.on()) {
            return;
        }
        // Rows that went with a replaced database say nothing of what Hermes keeps.
        List<Instant> deleted = world.chats
                .all()
                .filter(one -> one.pruned && !one.beforeRestore)
                .map(one -> one.at)
                .toList();
        missedBy.keySet().retainAll(deleted);
        deleted.forEach(at -> missedBy.putIfAbsent(at, world.clock.furthest()));
        Set<Instant> due = deleted.stream()
                .filter(at -> world.clock
                        .instant()
                        .isAfter(requireNonNull(missedBy.get(at)).plus(WEEK)))
                .collect(Collectors.toSet());
        if (!due.isEmpty() && !world.config().settings().on(Setting.KEEP_DELETED_TEXT)) {
            assertThat(world.messagesWithText().filter(due::contains))
                    .as("the times of deleted messages whose text we keep")
                    .isEmpty();
        }
    }

    @Override
    public void afterRepair(int lastNight) {
        missedBy.clear();
    }
}

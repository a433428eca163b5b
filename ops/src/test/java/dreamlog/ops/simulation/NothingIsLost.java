package dreamlog.ops.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.pipeline.app.NightRun;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.ledger.NightInput;
import dreamlog.projections.messages.Message;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;

/** Whatever crashes and outages came before, a night that can read Hermes sees all that stands there, and nothing taken back. */
final class NothingIsLost implements Invariant {
    private final World world;

    /** A forget may erase the words of these, but must leave them to count for other facts. */
    private final Set<Instant> readBefore = new HashSet<>();

    NothingIsLost(World world) {
        this.world = world;
    }

    @Override
    public void afterNight(NightRun.Result night, boolean disturbed) {
        NightInput input = night.input();
        if (input == null || disturbed) {
            return;
        }
        assertThat(input.opened().sources().sessions().failed())
                .as("state.db is reported unreadable")
                .isEqualTo(world.chatsLocked.on());
        assertThat(input.opened().sources().facts().failed())
                .as("the store is reported unreadable")
                .isEqualTo(world.storeLocked.on());
        if (!world.chatsLocked.on()) {
            checkMessages(input);
        }
        if (!world.storeLocked.on()) {
            checkFacts(input);
        }
    }

    @Override
    public void afterRepair(int lastNight) {
        readBefore.clear();
    }

    private void checkMessages(NightInput input) {
        Set<Instant> read = input.messages().values().stream().map(Message::at).collect(Collectors.toSet());
        Instant from = input.now().minus(input.settings().window());
        assertThat(world.chats
                        .all()
                        .filter(one -> !one.rewound
                                && world.settings.trusts(one.chat)
                                && !one.at.isBefore(from)
                                && !one.at.isAfter(input.now()))
                        .filter(one -> readBefore.contains(one.at)
                                || (!one.pruned && one.at.isAfter(world.promises.horizon())))
                        .filter(one -> !world.promises.mayBeWithdrawn(one) && !read.contains(one.at)))
                .as("messages that the night lacks")
                .isEmpty();
        assertThat(world.chats
                        .all()
                        .filter(one -> read.contains(one.at)
                                && ((one.rewound && !one.pruned) || !world.settings.trusts(one.chat))))
                .as("messages that the night should not have")
                .isEmpty();
        readBefore.addAll(read);
    }

    private void checkFacts(NightInput input) {
        Set<String> read = input.facts().stream().map(Fact::ref).collect(Collectors.toSet());
        assertThat(world.store
                        .all()
                        .filter(row -> row.live
                                ? !read.contains(row.ref())
                                        && !world.promises.everClosed(row.topic)
                                        && !row.createdAt.isAfter(input.now())
                                : read.contains(row.ref()))
                        .map(Store.Row::ref))
                .as("facts that are live in only one of the store and the night")
                .isEmpty();
    }
}

package dreamlog.ops.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.pipeline.app.NightRun;
import dreamlog.projections.beliefs.Assessment;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.ledger.NightInput;
import dreamlog.projections.messages.Message;
import dreamlog.replay.past.Moment;

/** However often it was copied, moved or read again, one thing said or stored counts once. */
record NothingIsCountedTwice(World world) implements Invariant {
    @Override
    public void afterNight(NightRun.Result night, boolean disturbed) {
        NightInput input = night.input();
        if (input == null) {
            return;
        }
        assertThat(input.messages().values().stream().map(Message::at))
                .as("the times of the night's messages")
                .doesNotHaveDuplicates()
                .isSubsetOf(world.chats.all().map(one -> one.at).toList());
        assertThat(input.facts().stream().map(Fact::ref))
                .as("the night's facts")
                .doesNotHaveDuplicates();
        for (Assessment one : new Moment(night.night(), input, night.found()).assessments()) {
            assertThat(one.support().heard().stream()
                            .map(heard -> heard.message().at()))
                    .as("the mentions of fact %s", one.fact().ref())
                    .doesNotHaveDuplicates();
            assertThat(one.fact().confirmations())
                    .as("the store's confirmations of fact %s", one.fact().ref())
                    .doesNotHaveDuplicates();
        }
    }
}

package dreamlog.ops.simulation;

import static org.assertj.core.api.Assertions.assertThat;

/** What a person said only in their own chat is in no note, reply or memory file that another can see, until their yes. */
record PrivateStaysPrivate(Housemates home, ScriptedHermes hermes) implements Invariant {
    @Override
    public void afterCommand() {
        Topic.ALL.stream().filter(topic -> !home.released.contains(topic)).forEach(secret -> {
            assertThat(hermes.memory())
                    .as("memory, beside the secret %s", secret.marker())
                    .noneMatch(secret::isIn);
            home.shown.forEach(
                    (chat, text) -> assertThat(!chat.equals(Housemates.chatOf(secret)) && secret.isIn(text.toString()))
                            .as("whether %s was shown in %s", secret.marker(), chat)
                            .isFalse());
        });
    }
}

package dreamlog.ops.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.events.log.LogReader;
import dreamlog.events.log.Position;
import dreamlog.pipeline.app.NightRun;
import dreamlog.projections.messages.Message;
import dreamlog.projections.text.Excerpts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What was forgotten is in no file of ours, cannot be unsealed, is not reported, and is not sent to the judge. */
record ForgottenStaysForgotten(World world) implements Invariant {
    @Override
    public void afterNight(NightRun.Result night, boolean disturbed) {
        assertClean("the night's report", night.report() + " " + night.payload());
        if (night.input() != null && !disturbed) {
            assertThat(night.input().messages().values().stream()
                            .map(Message::at)
                            .filter(world.promises.withdrawn()::contains))
                    .as("messages of a forgotten chat that the night read")
                    .isEmpty();
        }
    }

    @Override
    public void afterCommand() {
        world.provider.takeReceived().forEach(request -> assertClean("a request to the judge", request));
        if (!world.promises.erased().isEmpty() || !world.promises.forgotten().isEmpty()) {
            checkLog();
            checkFiles("(cache|cron/output)/.*|memories/.*DREAMS.*");
        }
    }

    @Override
    public void inDepth() {
        if (!world.promises.forgotten().isEmpty()) {
            checkFiles("dreamlog/.*");
        }
    }

    private void checkLog() {
        try (LogReader log = LogReader.open(world.home.log())) {
            Position end = log.read(Position.START, type -> false, recorded -> {});
            log.texts().forEach(end.seq(), (id, text) -> assertClean("record " + id.seq(), text));
        }
        assertThat(world.messagesWithText().filter(world.promises.erased()::contains))
                .as("the times of forgotten messages whose text we keep")
                .isEmpty();
    }

    private void checkFiles(String names) {
        Path root = world.home.root();
        try (Stream<Path> tree = Files.walk(root)) {
            tree.filter(file -> root.relativize(file).toString().matches(names) && Files.isRegularFile(file))
                    .forEach(file -> assertClean(root.relativize(file).toString(), World.read(file)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void assertClean(String place, String text) {
        for (Topic topic : world.promises.forgotten()) {
            if (topic.isIn(text)) {
                throw new AssertionError(
                        place + " holds the forgotten " + topic.marker() + ": " + Excerpts.first(text, 200));
            }
        }
    }
}

package dreamlog.pipeline.commands;

import dreamlog.events.Actor;
import dreamlog.events.Change;
import dreamlog.events.Failure;
import dreamlog.events.FileEvent.Entry;
import dreamlog.events.FileEvent.MemoryFile;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.events.Span;
import dreamlog.events.TextId;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Command;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.screen.Screen;
import dreamlog.projections.text.Items;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The owner takes an entry out of its file, and leaves it to the brief and recall. Undoing the proposal brings it back.
 *
 * @param place any claim of it. The entry moves whole, or in a Markdown file the item
 */
public record Moving(Change.Place place, Actor actor) implements Command<Answered> {
    @Override
    public Supplier<Answered> act(Context context, Journal journal) {
        return new Answering(open(context, journal).number(), Answer.YES, null, actor).act(context, journal);
    }

    /** A correction that waits on this entry. Moved out, the entry would be told as true and the question lose its ground. */
    public Optional<Proposal> doubt(Context context, Journal journal) {
        return journal.ledger().proposals().changes().stream()
                .filter(other -> other.terms().cause() == Change.Cause.CONTRADICTED
                        && other.state(id -> Optional.empty(), context.now()).pending())
                .filter(other -> Stream.ofNullable(other.terms().place())
                        .anyMatch(doubted -> doubted.digest().equals(place.digest())
                                && journal.texts()
                                        .find(place.claim().text())
                                        .filter(text -> Items.at(
                                                        text, doubted.claim().start())
                                                .equals(Items.at(
                                                        text, place.claim().start())))
                                        .isPresent()))
                .findFirst();
    }

    /** Only the question, which waits for a yes. */
    public Proposal open(Context context, Journal journal) {
        doubt(context, journal).ifPresent(question -> {
            throw new Failure("That entry is contradicted, so it was not moved. Answer " + question.name() + " first.");
        });
        for (MemoryFile file : journal.ledger().memory().files()) {
            for (Entry entry : file.entries()) {
                if (file.target() != null
                        && entry.text() != null
                        && entry.digest().equals(place.digest())) {
                    TextId id = entry.text();
                    Optional<Items.Item> item = journal.texts()
                            .find(id)
                            .filter(text -> Screen.hazardOf(text).isEmpty())
                            .flatMap(text -> Items.at(text, place.claim().start()));
                    if (item.isPresent()) {
                        return open(
                                context,
                                journal,
                                file.target(),
                                new Change.Place(
                                        entry.digest(),
                                        new Span(
                                                id,
                                                item.get().start(),
                                                item.get().end()),
                                        null));
                    }
                }
            }
        }
        throw new Failure(
                "That entry has changed, or looks like a secret or an instruction, so it was not moved. Look at the file again.");
    }

    private Proposal open(Context context, Journal journal, String target, Change.Place item) {
        String key = "moved " + item.digest() + " " + item.claim().start();
        return journal.ledger()
                .proposals()
                .withKey(key)
                .filter(earlier ->
                        earlier.state(id -> Optional.empty(), context.now()).status() == Proposal.Status.OPEN)
                .orElseGet(() -> journal.propose((number, sealer) -> new Change(
                        number,
                        Change.Kind.MOVE,
                        Change.Cause.ROOM,
                        key,
                        null,
                        target,
                        item,
                        List.of(),
                        List.of(),
                        0,
                        List.of(),
                        false,
                        false)));
    }
}

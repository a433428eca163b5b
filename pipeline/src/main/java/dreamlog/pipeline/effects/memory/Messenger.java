package dreamlog.pipeline.effects.memory;

import dreamlog.events.MemoryEvent.NoteSent;
import dreamlog.events.SessionEvent.ReportAcknowledged;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.Delivery;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.rendering.Note;
import dreamlog.projections.rendering.ProposalLines;

/** Writes the notes that our jobs deliver, and records what they told. */
public record Messenger(Context context, Journal journal) {

    /** The night's note; empty if there is nothing to say. */
    public String nightly() {
        return journal.write(() -> {
            Delivery delivery = new Delivery(context, Delivery.NIGHT);
            Note note = Note.nightly(linesFor(delivery), delivery.failed());
            // No agent answers the report in this mode, so the note is what lets its items rest.
            journal.ledger()
                    .reported()
                    .unacknowledged()
                    .forEach(report -> journal.add(new ReportAcknowledged(report.night(), report.proposals())));
            return Delivery.wordedFor(delivery.chats(), send(note, true, delivery));
        });
    }

    /** What became of answers that were typed in a chat. It waits for the night's note unless the sweep's job reaches a chat. */
    public String ofAnswers() {
        Delivery delivery = new Delivery(context, Delivery.SWEEP);
        return delivery.chats().isEmpty()
                ? ""
                : Delivery.wordedFor(
                        delivery.chats(),
                        journal.write(() -> send(Note.ofAnswers(linesFor(delivery)), false, delivery)));
    }

    private ProposalLines linesFor(Delivery delivery) {
        return ProposalLines.of(
                journal.ledger(),
                journal.texts(),
                delivery.visibility(journal.ledger()),
                context.settings(),
                context.now());
    }

    private String send(Note note, boolean nightly, Delivery delivery) {
        if (!note.topics().isEmpty()) {
            journal.add(new NoteSent(context.now(), note.topics(), nightly, delivery.chats()));
        }
        return note.text();
    }
}

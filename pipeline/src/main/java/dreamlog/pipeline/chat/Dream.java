package dreamlog.pipeline.chat;

import dreamlog.events.Voice;
import dreamlog.pipeline.commands.Answering;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Command;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.rendering.ChatText;
import dreamlog.projections.text.Excerpts;
import java.util.List;
import java.util.function.Supplier;

/**
 * One {@code /dream} line. No model is called.
 *
 * @param asker as Hermes knows them, never as a text names them
 * @param byTool the agent sent it, so it may look things up and open a proposal, but is nobody's yes
 */
public record Dream(Voice asker, String line, boolean byTool) implements Command<String> {
    /** A reply, with the questions that it shows in that chat for the first time. Plain words can answer only those that were shown. */
    public record Seen(String reply, List<Proposal> questions, List<String> chats) {}

    private record Parsed(Word word, String rest) {}

    private Parsed parsed() {
        String[] parts =
                Word.setApart(Excerpts.oneLine(ChatText.restored(line))).split(" ", 2);
        boolean numberFirst = parts.length == 2 && Answering.numberIn(parts[0]).isPresent();
        return new Parsed(Word.of(parts[numberFirst ? 1 : 0]), parts.length == 1 ? "" : parts[numberFirst ? 0 : 1]);
    }

    public boolean onlyLooks() {
        return parsed().word().onlyLooks();
    }

    public Seen look(Context context, Journal journal) {
        return seen(reply(view(context, journal)).get(), journal.ledger());
    }

    @Override
    public Supplier<String> act(Context context, Journal journal) {
        Supplier<List<String>> reply = reply(view(context, journal));
        return () -> {
            Seen seen = seen(reply.get(), journal.ledger());
            journal.noteShown(seen.questions(), seen.chats());
            return seen.reply();
        };
    }

    private View view(Context context, Journal journal) {
        return new View(
                context, journal, asker, Word.setApart(Excerpts.oneLine(line)).split(" ", 2)[0]);
    }

    private Supplier<List<String>> reply(View view) {
        Parsed parsed = parsed();
        if (parsed.word() == Word.HELP || !view.knowsTheAsker()) {
            return () -> List.of(view.say(parsed.word() == Word.HELP ? "help" : "stranger"));
        }
        return onlyLooks()
                ? () -> new Lookups(view).reply(parsed.word(), parsed.rest())
                : new Orders(view, byTool).reply(parsed.word(), parsed.rest());
    }

    private Seen seen(List<String> reply, Ledger ledger) {
        List<Proposal> questions = ledger.proposals().all().stream()
                .filter(proposal -> proposal.said() == Proposal.Status.OPEN
                        && reply.stream().anyMatch(shown -> shown.endsWith(" " + proposal.name()))
                        && !ledger.notes().shownIn(proposal).contains(asker.chat()))
                .toList();
        return new Seen(String.join("\n", reply), questions, List.of(asker.chat()));
    }
}

package dreamlog.pipeline.chat;

import dreamlog.events.Actor;
import dreamlog.events.Voice;
import dreamlog.pipeline.commands.Answering;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Command;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.audience.Rights;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.rendering.ChatText;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import dreamlog.projections.text.Excerpts;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/**
 * One {@code /dream} line. No model is called, except by the door for {@code tidy}.
 *
 * @param asker as Hermes knows them, never as a text names them
 * @param byTool the agent sent it, so it may look things up and open a proposal, but is nobody's yes
 */
public record Dream(Voice asker, String line, boolean byTool) implements Command<String> {
    /** The plugin waits two minutes for a reply. */
    public static final Duration PATIENCE = Duration.ofSeconds(100);

    /** A reply, with the questions that it shows in that chat for the first time. Plain words can answer only those that were shown. */
    public record Seen(String reply, List<Proposal> questions, List<String> chats) {}

    private record Parsed(Word word, String rest) {}

    private Parsed parsed() {
        String[] parts =
                Word.setApart(Excerpts.oneLine(ChatText.restored(line))).split(" ", 2);
        boolean numberFirst = parts.length == 2 && Answering.numberIn(parts[0]).isPresent();
        return new Parsed(Word.of(parts[numberFirst ? 1 : 0]), parts.length == 1 ? "" : parts[numberFirst ? 0 : 1]);
    }

    /** Whether the line opens with a word that {@code /dream} knows. */
    public boolean understood() {
        return parsed().word() != Word.UNKNOWN;
    }

    public boolean onlyLooks() {
        return parsed().word().onlyLooks();
    }

    public boolean tidies() {
        return parsed().word() == Word.TIDY;
    }

    public boolean mayTidy(Ledger ledger, Settings settings) {
        return !byTool
                && Rights.of(ledger, Actor.of(asker)).owner()
                && !settings.text(Setting.READER_MODE).equals("off")
                && settings.privacyProblem().isEmpty();
    }

    /** The reply once the model has been asked. */
    public Command<String> afterTidying(boolean failed) {
        return (context, journal) -> shown(() -> new Rewrites(view(context, journal)).reply(failed), journal);
    }

    public Seen look(Context context, Journal journal) {
        return seen(reply(view(context, journal)).get(), journal.ledger());
    }

    @Override
    public Supplier<String> act(Context context, Journal journal) {
        return shown(reply(view(context, journal)), journal);
    }

    private Supplier<String> shown(Supplier<List<String>> reply, Journal journal) {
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
        if (parsed.word() == Word.UNKNOWN) {
            return () -> List.of(view.say("unknown_word"), view.say("help"));
        }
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

package dreamlog.pipeline.chat;

import dreamlog.events.Voice;
import dreamlog.pipeline.answers.MergeAnswers;
import dreamlog.pipeline.bridge.Bridge;
import dreamlog.pipeline.catchup.CatchUp;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.ledger.Proposal;
import dreamlog.projections.text.Excerpts;
import java.util.List;

/**
 * One {@code /dream} line. No model is called.
 *
 * @param asker as Hermes knows them, never as a text names them
 * @param byTool the agent sent it, so it may look things up and open a proposal, but is nobody's yes
 */
public record Dream(Context context, Voice asker, boolean byTool) {
    public String reply(String line, Bridge bridge) {
        String[] parts = Word.setApart(Excerpts.oneLine(line)).split(" ", 2);
        boolean numberFirst =
                parts.length == 2 && MergeAnswers.numberIn(parts[0]).isPresent();
        Word word = Word.of(parts[numberFirst ? 1 : 0]);
        String rest = parts.length == 1 ? "" : parts[numberFirst ? 0 : 1];
        try (Journal journal = open(word.onlyLooks())) {
            View view = journal.write(() -> {
                catchUp(journal, word.onlyLooks());
                return new View(context, journal, asker);
            });
            if (word == Word.HELP) {
                return view.say("help");
            }
            if (!view.knowsTheAsker()) {
                return view.say("stranger");
            }
            String reply = String.join(
                    "\n",
                    word.onlyLooks()
                            ? new Lookups(view).reply(word, rest)
                            : new Orders(view, bridge, byTool).reply(word, rest));
            noteQuestions(reply, journal);
            return reply;
        }
    }

    /** Plain words may answer a question only where it was shown. A look writes to the log for that alone. */
    private void noteQuestions(String reply, Journal read) {
        List<Proposal> news = read.ledger().standing().proposals().stream()
                .filter(proposal -> proposal.said() == Proposal.Status.OPEN
                        && reply.lines().anyMatch(line -> line.endsWith(" " + proposal.name()))
                        && !read.ledger().notes().shownIn(proposal).contains(asker.chat()))
                .toList();
        if (!news.isEmpty()) {
            try (Journal opened = read.rehearsal() ? Journal.open(context) : null) {
                Journal journal = opened == null ? read : opened;
                journal.write(() -> {
                    journal.noteShown(news, List.of(asker.chat()));
                    return true;
                });
            }
        }
    }

    private Journal open(boolean onlyLooking) {
        Journal journal = onlyLooking ? Journal.rehearse(context) : Journal.open(context);
        if (!onlyLooking || journal.ledger().forgets().unfinished().isEmpty()) {
            return journal;
        }
        journal.close();
        return Journal.open(context);
    }

    /** A look skips the stores, which the sweep watches. Who has spoken since decides what may be seen, so the chats are read. */
    private void catchUp(Journal journal, boolean onlyLooking) {
        CatchUp catchUp = new CatchUp(context, journal);
        if (!onlyLooking || journal.ledger().nights().last().isEmpty()) {
            catchUp.beforeAction();
        } else {
            catchUp.beforeLooking();
        }
    }
}

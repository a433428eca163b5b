package dreamlog.pipeline.derived;

import dreamlog.events.Failure;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.ledger.Night;
import dreamlog.projections.ledger.Nights;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.rendering.MergeJson;
import dreamlog.projections.rendering.Quoter;
import dreamlog.projections.rendering.Report;
import dreamlog.projections.settings.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Writes the derived files. Call it with the turn to write, so that a forget cannot slip between rendering and writing. */
public record DerivedFiles(Context context, Journal journal) {

    /** Brings the files up to the last night. Safe to repeat, so it also finishes what a crash left undone. */
    public void publish() {
        Optional<Night> last = journal.ledger().nights().last();
        if (journal.rehearsal() || last.isEmpty()) {
            return;
        }
        writeReport(last.get());
        writeProposals();
        publishDiary();
    }

    /** Adds the last night's section, unless the diary has one for its date. */
    public void publishDiary() {
        try {
            journal.ledger()
                    .nights()
                    .last()
                    .filter(night -> !journal.rehearsal())
                    .ifPresent(night -> DiaryFile.of(context).ifPresent(diary -> diary.append(night, journal.texts())));
        } catch (Failure e) {
            context.reporter().warn(e.getMessage() + " The night stands; `dreamlog rebuild` writes the diary.");
        }
    }

    /** Writes every file afresh, and returns how many of our sections the diary and its archive then hold. */
    public int rebuild() {
        journal.ledger().nights().last().ifPresent(this::writeReport);
        writeProposals();
        List<Night> nights = allNights();
        return DiaryFile.of(context)
                .map(diary -> diary.rewrite(nights, journal.texts(), true, UnaryOperator.identity()))
                .orElse(0);
    }

    public void writeReport(Night night) {
        journal.log().flush();
        context.replaceFile(context.home().report(), Json.pretty(Report.toActOn(night, journal.texts())));
    }

    /** Not before the first proposal, so that a file left by hermes-dreaming is never replaced by an empty one. */
    public void writeProposals() {
        if (!journal.rehearsal()
                && journal.ledger().standing().ownsProposalsFile()
                && !context.settings().text(Setting.STATE_PROPOSALS).isEmpty()) {
            journal.log().flush();
            context.replaceFile(
                    context.path(Setting.STATE_PROPOSALS),
                    Json.pretty(new MergeJson(new Quoter(journal.texts())).file(journal.ledger())));
        }
    }

    public List<Night> allNights() {
        List<Night> nights = new ArrayList<>();
        journal.log().reread(Nights.WITHOUT_FINDINGS, Nights.each(nights::add));
        return nights;
    }
}

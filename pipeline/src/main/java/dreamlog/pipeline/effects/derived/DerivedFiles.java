package dreamlog.pipeline.effects.derived;

import dreamlog.events.Failure;
import dreamlog.events.TextId;
import dreamlog.events.Texts;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.ledger.Night;
import dreamlog.projections.ledger.Nights;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.rendering.MergeJson;
import dreamlog.projections.rendering.Quoter;
import dreamlog.projections.report.rendering.Report;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.telling.Briefing;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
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
        journal.ledger()
                .nights()
                .last()
                .filter(night -> !journal.rehearsal())
                .ifPresent(night -> inDiary(diary -> diary.append(night, journal.texts())));
    }

    /** A diary that cannot be written must not stop a night. */
    private void inDiary(Consumer<DiaryFile> change) {
        try {
            DiaryFile.of(context).ifPresent(change);
        } catch (Failure e) {
            context.reporter().warn(e.getMessage() + " The night stands; `dreamlog rebuild` writes the diary.");
        }
    }

    /** Writes every file afresh, and returns how many of our sections the diary and its archive then hold. */
    public int rebuild() {
        journal.ledger().nights().last().ifPresent(this::writeReport);
        writeProposals();
        writeRecall();
        List<Night> nights = allNights();
        return DiaryFile.of(context)
                .map(diary -> diary.rewrite(nights, journal.texts(), true, UnaryOperator.identity()))
                .orElse(0);
    }

    /** Writes the report and the diary as they will be once these texts are gone. */
    public void withhold(Set<TextId> going) {
        Optional<Night> last = journal.ledger().nights().last();
        if (journal.rehearsal() || last.isEmpty()) {
            return;
        }
        Texts left =
                id -> going.contains(id) ? Optional.empty() : journal.texts().find(id);
        writeReport(last.get(), left);
        dropRecall();
        inDiary(diary -> diary.rewrite(allNights(), left, false, UnaryOperator.identity()));
    }

    public void writeReport(Night night) {
        writeReport(night, journal.texts());
    }

    private void writeReport(Night night, Texts texts) {
        journal.log().flush();
        context.replaceFile(context.home().report(), Json.pretty(Report.toActOn(night, texts)));
    }

    /** Not before the first proposal, so that a file left by hermes-dreaming is never replaced by an empty one. */
    public void writeProposals() {
        if (!journal.rehearsal()
                && journal.ledger().proposals().ownsProposalsFile()
                && !context.settings().text(Setting.STATE_PROPOSALS).isEmpty()) {
            journal.log().flush();
            context.replaceFile(
                    context.path(Setting.STATE_PROPOSALS),
                    Json.pretty(new MergeJson(new Quoter(journal.texts())).file(journal.ledger())));
        }
    }

    /** What the plugin reads before each turn. A home that neither recalls nor asks has none. */
    public void writeRecall() {
        if (journal.rehearsal()) {
            return;
        }
        if (context.settings().on(Setting.RECALL_ENABLED) || context.settings().writesMemory()) {
            journal.log().flush();
            context.replaceFile(
                    context.home().recall(),
                    new Briefing(
                                    journal.ledger(),
                                    journal.texts(),
                                    context.settings(),
                                    context.now(),
                                    journal.analyzer(context.settings().words()))
                            .file());
        } else {
            dropRecall();
        }
    }

    private void dropRecall() {
        try {
            Files.deleteIfExists(context.home().recall());
        } catch (IOException e) {
            throw Failure.ofFile("delete", context.home().recall(), e);
        }
    }

    public List<Night> allNights() {
        List<Night> nights = new ArrayList<>();
        journal.log().reread(Nights.WITHOUT_FINDINGS, Nights.each(nights::add));
        return nights;
    }
}

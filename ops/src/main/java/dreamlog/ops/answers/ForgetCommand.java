package dreamlog.ops.answers;

import static java.util.Objects.requireNonNull;

import dreamlog.events.BadUsage;
import dreamlog.events.Failure;
import dreamlog.ops.cli.HomeCommand;
import dreamlog.ops.cli.NowOption;
import dreamlog.ops.cli.Shell;
import dreamlog.ops.cli.Terminal;
import dreamlog.pipeline.actions.Forgetting;
import dreamlog.pipeline.actions.NamedFact;
import dreamlog.pipeline.forget.ForgetReport;
import dreamlog.pipeline.home.Config;
import dreamlog.pipeline.home.Context;
import dreamlog.projections.rendering.Json;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "forget",
        description = "Erase a fact, a phrase or a whole chat from all of Dreamlog's files, for good.")
public final class ForgetCommand extends HomeCommand {
    @Parameters(
            arity = "0..1",
            paramLabel = "FACT",
            description = "A fact's id: all its versions, and the messages that state it.")
    @Nullable
    String fact;

    @Option(names = "--text", paramLabel = "PHRASE", description = "Every text that holds this phrase.")
    @Nullable
    String phrase;

    @Option(
            names = "--chat",
            paramLabel = "ID",
            description = "A chat's messages so far, with the evidence that they gave.")
    @Nullable
    String chat;

    @Option(names = "--dry-run", description = "Show what would go.")
    boolean dryRun;

    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask first.")
    boolean sure;

    @Mixin
    NowOption now = new NowOption();

    public ForgetCommand(Shell shell) {
        super(shell);
    }

    @Override
    public Integer call() {
        if (Stream.of(fact, phrase, chat).filter(Objects::nonNull).count() != 1) {
            throw new BadUsage("Name one thing to forget: a fact's id, --text PHRASE or --chat ID.");
        }
        Context context = context(home(), Config.Flags.NONE, now.clock(shell));
        Forgetting forgetting = fact != null
                ? Forgetting.fact(new NamedFact(fact, null))
                : phrase != null ? Forgetting.phrase(phrase) : Forgetting.chat(requireNonNull(chat));
        if (!dryRun && !sure && shell.interactive()) {
            describe(forgetting.preview(context), "Would erase");
            if (!terminal.confirm("Erase this for good?")) {
                throw new Failure("Nothing was erased.");
            }
        }
        ForgetReport report = dryRun ? forgetting.preview(context) : forgetting.erase(context);
        if (json) {
            terminal.json(report.json().put("dry_run", dryRun));
        } else {
            describe(report, dryRun ? "Would erase" : "Erased");
        }
        report.errors().forEach(terminal::error);
        return report.errors().isEmpty() ? 0 : 1;
    }

    private void describe(ForgetReport report, String verb) {
        terminal.line(Terminal.Tone.STRONG, verb);
        terminal.table(
                Terminal.Tone.PLAIN,
                report.erased().entrySet().stream()
                        .map(kind -> List.of(
                                kind.getKey().replace('_', ' '), kind.getValue().toString()))
                        .toList());
        terminal.section(
                "Beyond Dreamlog's reach",
                Terminal.Tone.WARY,
                report.remains().stream()
                        .map(remnant -> List.of(
                                remnant.where(),
                                remnant.advice() + (remnant.call() == null ? "" : " " + Json.line(remnant.call()))))
                        .toList());
    }
}

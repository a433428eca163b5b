package dreamlog.ops.answers;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.BadUsage;
import dreamlog.events.Failure;
import dreamlog.ops.cli.HomeCommand;
import dreamlog.ops.cli.NowOption;
import dreamlog.ops.cli.Shell;
import dreamlog.ops.cli.Terminal;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.commands.Forgetting;
import dreamlog.pipeline.forget.ForgetReport;
import dreamlog.pipeline.home.Config;
import dreamlog.pipeline.sources.facts.NamedFact;
import dreamlog.projections.rendering.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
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

    @Option(names = "--with-duplicates", description = "Also the facts that say the same as FACT.")
    boolean withDuplicates;

    @Option(names = "--dry-run", description = "Show what would go: at a terminal the texts, elsewhere only counts.")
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
        Dreamlog home = new Dreamlog(context(home(), Config.Flags.NONE, now.clock(shell)));
        Forgetting forgetting = fact != null
                ? Forgetting.fact(new NamedFact(fact, null))
                : phrase != null ? Forgetting.phrase(phrase) : Forgetting.chat(requireNonNull(chat));
        boolean asking = !dryRun && !sure && shell.interactive();
        if (asking || withDuplicates) {
            ForgetReport preview = home.preview(forgetting);
            if (fact != null && !preview.duplicates().isEmpty() && (withDuplicates || agreesToDuplicates(preview))) {
                forgetting = Forgetting.fact(new NamedFact(fact, null), preview.duplicates());
                preview = asking ? home.preview(forgetting) : preview;
            }
            if (asking) {
                describe(preview, "Would erase");
                if (phrase != null && preview.erasesNothing()) {
                    terminal.line("None of Dreamlog's files holds that phrase, so there is nothing to erase.");
                    return 0;
                }
                if (!terminal.confirm("Erase this for good?")) {
                    throw new Failure("Nothing was erased.");
                }
            }
        }
        ForgetReport report = dryRun ? home.preview(forgetting) : home.run(forgetting);
        if (json) {
            terminal.json(report.json().put("dry_run", dryRun));
        } else {
            describe(report, dryRun ? "Would erase" : "Erased");
        }
        report.errors().forEach(terminal::error);
        return report.errors().isEmpty() ? 0 : 1;
    }

    private boolean agreesToDuplicates(ForgetReport preview) {
        terminal.line(Terminal.Tone.STRONG, "These facts say the same");
        List<String> texts = preview.remains().stream()
                .filter(remnant -> remnant.where().equals("duplicate"))
                .map(remnant -> String.valueOf(remnant.text()))
                .toList();
        terminal.table(
                Terminal.Tone.PLAIN,
                IntStream.range(0, texts.size())
                        .mapToObj(
                                at -> List.of("#" + preview.duplicates().get(at).ref(), texts.get(at)))
                        .toList());
        return terminal.confirm("Forget them too?");
    }

    private void describe(ForgetReport report, String verb) {
        JsonNode shown = shell.interactive() ? report.jsonWithTexts() : report.json();
        terminal.line(Terminal.Tone.STRONG, verb);
        terminal.table(
                Terminal.Tone.PLAIN,
                report.erased().entrySet().stream()
                        .map(kind -> List.of(
                                kind.getKey().replace('_', ' '), kind.getValue().toString()))
                        .toList());
        terminal.section(
                "Texts",
                Terminal.Tone.FAINT,
                shown.path("going")
                        .valueStream()
                        .map(one -> List.of(
                                one.path("kind").asText(), one.path("text").asText()))
                        .toList());
        if (shown.path("going_unlisted").asInt() > 0) {
            terminal.line("  and " + shown.path("going_unlisted") + " more");
        }
        List<List<String>> rows = new ArrayList<>();
        for (JsonNode remnant : shown.path("remains")) {
            rows.add(List.of(
                    remnant.path("where").asText(),
                    remnant.path("advice").asText()
                            + (remnant.has("call") ? " " + Json.line(remnant.path("call")) : "")));
            if (remnant.has("text")) {
                rows.add(List.of("", "“" + remnant.path("text").asText() + "”"));
            }
        }
        terminal.section("Beyond Dreamlog's reach", Terminal.Tone.WARY, rows);
    }
}

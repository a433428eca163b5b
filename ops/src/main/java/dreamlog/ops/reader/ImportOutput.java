package dreamlog.ops.reader;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.ops.cli.Terminal;
import dreamlog.ops.cli.Terminal.Tone;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.imports.Import;
import dreamlog.pipeline.imports.ImportUndo;
import dreamlog.pipeline.reader.ReaderRun;
import dreamlog.pipeline.reader.Stop;
import dreamlog.pipeline.sources.exports.Skip;
import dreamlog.pipeline.sources.exports.Survey;
import dreamlog.pipeline.sources.exports.Survey.Memory;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.views.ListedFact;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What an import says, as it goes or as one JSON object at its end. */
final class ImportOutput {
    private static final int SHOWN = 15;

    /** From here on the person should hear that there is a cheaper way. */
    private static final long MANY_TOKENS = 500_000;

    private final Terminal terminal;
    private final boolean json;
    private final Context context;
    private final ObjectNode result = Json.object();

    ImportOutput(Terminal terminal, boolean json, Context context) {
        this.terminal = terminal;
        this.json = json;
        this.context = context;
    }

    void plan(Survey survey, Import.Plan plan, boolean dryRun) {
        result.put("source", String.join("+", survey.sources()).toLowerCase(Locale.ROOT))
                .put("conversations", survey.conversations())
                .put("messages", plan.messages())
                .put("known", plan.known())
                .put(
                        "skipped",
                        plan.skipped().values().stream()
                                .mapToInt(Integer::intValue)
                                .sum())
                .put("tokens", plan.tokens())
                .put("estimate", plan.tokens())
                .put("learned", 0)
                .put("memories", 0)
                .put("dry_run", dryRun);
        ObjectNode reasons = result.putObject("skipped_by_reason");
        plan.skipped().forEach((why, count) -> reasons.put(why.code(), count));
        result.set(
                "offered",
                Json.strings(plan.memories().stream().map(Memory::text).toList()));
        if (json) {
            return;
        }
        terminal.line(
                Tone.STRONG,
                (survey.sources().isEmpty() ? "" : namesOf(survey.sources()) + ": ") + contents(survey) + ".");
        terminal.section(
                "Skipped",
                Tone.PLAIN,
                plan.skipped().entrySet().stream()
                        .map(skip -> List.of(skip.getKey().what() + ": " + number(skip.getValue())))
                        .toList());
        if (dryRun) {
            list(plan.memories());
        }
        terminal.line("");
        if (plan.known() > 0) {
            terminal.line("An earlier import has already brought " + counted(plan.known(), "message") + ".");
        }
        if (plan.tokens() > 0) {
            terminal.line((plan.messages() == 0
                            ? "Holding the last facts against what you said later"
                            : "Reading " + counted(plan.messages(), "message"))
                    + " takes about " + number(plan.tokens())
                    + " tokens. Only what you typed is sent, with the question that a short reply answers."
                    + (plan.tokens() > MANY_TOKENS
                            ? " The newest go first, and you can stop at any time; --days sets a limit."
                            : ""));
        } else if (plan.memories().isEmpty()
                && !(survey.messages().isEmpty() && survey.memories().isEmpty())) {
            terminal.line("Nothing in it is new.");
        }
        if (dryRun) {
            terminal.line(Tone.FAINT, "Dry run: nothing was sent or kept.");
        }
    }

    private String contents(Survey survey) {
        List<String> parts = new ArrayList<>();
        List<Survey.Sighting> messages = survey.messages();
        if (survey.conversations() > 0) {
            parts.add(counted(survey.conversations(), "conversation") + ", with " + counted(messages.size(), "message")
                    + " of yours"
                    + (messages.isEmpty()
                            ? ""
                            : " from "
                                    + dayOf(Instant.ofEpochMilli(messages.get(0).millis())) + " to "
                                    + dayOf(Instant.ofEpochMilli(
                                            messages.get(messages.size() - 1).millis()))));
        }
        if (parts.isEmpty() || !survey.memories().isEmpty()) {
            parts.add(memories(survey.memories().size()));
        }
        return String.join("; ", parts);
    }

    void list(List<Memory> memories) {
        terminal.section(
                "What the other assistant remembers. It is no evidence, and may be wrong or out of date",
                Tone.FAINT,
                IntStream.range(0, memories.size())
                        .mapToObj(i ->
                                List.of(Integer.toString(i + 1), memories.get(i).text()))
                        .toList());
    }

    void result(Import.Result done, boolean chats) {
        ReaderRun.Result read = done.read();
        result.put("messages", read.messages())
                .put("tokens", read.tokens())
                .put("learned", read.learned().size() + done.memories())
                .put("memories", done.memories())
                .put("calls", read.calls())
                .put("unread", done.unread())
                .put("stopped", read.stop().map(Stop::code).orElse(null))
                .put("skipped", result.path("skipped").asInt() + done.forgotten());
        if (done.forgotten() > 0) {
            ObjectNode reasons = result.withObjectProperty("skipped_by_reason");
            reasons.put(
                    Skip.FORGOTTEN.code(), reasons.path(Skip.FORGOTTEN.code()).asInt() + done.forgotten());
        }
        if (json) {
            return;
        }
        if (done.memories() > 0) {
            terminal.line(Tone.STRONG, "Took over " + memories(done.memories()) + ".");
        }
        if (done.forgotten() > 0) {
            terminal.line("Left out " + counted(done.forgotten(), "message") + " that you had Dreamlog forget.");
        }
        if (chats) {
            terminal.line(
                    Tone.STRONG,
                    "Read " + counted(read.messages(), "message") + " for " + number(read.tokens())
                            + " tokens, and learned " + counted(read.learned().size(), "fact") + ".");
        }
        if (!read.learned().isEmpty()) {
            FactsCommand.show(
                    FactsCommand.list(context, "").stream()
                            .filter(ListedFact::learned)
                            .limit(SHOWN)
                            .toList(),
                    terminal);
        }
        if (!read.learned().isEmpty() || done.memories() > 0) {
            terminal.line(
                    "`dreamlog facts` lists all, `dreamlog why` shows your words, and `dreamlog import --undo` takes it back.");
            if (chats && context.settings().text(Setting.READER_MODE).equals("shadow")) {
                terminal.line(
                        Tone.WARY,
                        "The reader is in shadow, so what it learned counts only after `dreamlog install --reader on`.");
            } else if (!context.settings().on(Setting.RECALL_ENABLED)) {
                terminal.line(
                        Tone.WARY,
                        "Recall is off, so the agent hears only what reaches its memory files. `dreamlog install --recall on` has it told the rest.");
            }
        }
    }

    void finish() {
        if (json) {
            terminal.json(result);
        }
    }

    /** No night goes on with an import, and no backfill. */
    static String advice(Stop stop) {
        return switch (stop) {
                    case OVER_ESTIMATE -> "it had cost half as much again as its estimate.";
                    case BUSY -> "the provider limits how much it may be asked, so wait a while.";
                    case NO_CREDIT -> "the provider's account has no credit left. Add some.";
                    default -> stop.advice();
                }
                + " The same command goes on from here.";
    }

    void undone(List<ImportUndo.Undone> all) {
        ToIntFunction<ToIntFunction<ImportUndo.Undone>> sum =
                part -> all.stream().mapToInt(part).sum();
        int inMemory = sum.applyAsInt(ImportUndo.Undone::inMemory);
        if (json) {
            terminal.json(Json.object()
                    .put(
                            "source",
                            all.stream()
                                    .flatMap(one -> one.sources().stream())
                                    .distinct()
                                    .sorted()
                                    .collect(Collectors.joining("+"))
                                    .toLowerCase(Locale.ROOT))
                    .put("undone", all.size())
                    .put("messages", sum.applyAsInt(ImportUndo.Undone::messages))
                    .put("facts", sum.applyAsInt(ImportUndo.Undone::facts))
                    .put("kept", sum.applyAsInt(ImportUndo.Undone::kept))
                    .put("in_memory", inMemory)
                    .set(
                            "proposals",
                            Json.strings(all.stream()
                                    .flatMap(one -> one.proposals().stream())
                                    .map(number -> "D-" + number)
                                    .toList())));
        } else {
            all.forEach(this::describe);
        }
        if (inMemory > 0) {
            terminal.warn(
                    "Memory still states some of it, in " + inMemory + (inMemory == 1 ? " entry" : " entries")
                            + " that somebody has edited, or that Dreamlog may not change now. See `dreamlog proposals`, or edit the files in memories/.");
        }
    }

    private void describe(ImportUndo.Undone undone) {
        terminal.line(
                Tone.STRONG,
                "Took back the import of " + dayOf(undone.importedAt()) + " (" + namesOf(undone.sources())
                        + "): erased " + counted(undone.messages(), "message") + " and "
                        + counted(undone.facts(), "fact") + ", and undid "
                        + counted(undone.proposals().size(), "proposal") + ".");
        if (undone.kept() > 0) {
            terminal.line("Kept " + counted(undone.kept(), "fact") + " that you have also said elsewhere.");
        }
    }

    private static String namesOf(List<String> sources) {
        return sources.equals(List.of(Fact.LIST))
                ? "A list"
                : sources.stream()
                        .map(source -> source.equals(Fact.LIST) ? "a list" : source)
                        .collect(Collectors.joining(" and "));
    }

    private LocalDate dayOf(Instant at) {
        return LocalDate.ofInstant(at, context.settings().zone());
    }

    private static String memories(int count) {
        return number(count) + (count == 1 ? " memory" : " memories");
    }

    private static String counted(int count, String noun) {
        return number(count) + " " + noun + (count == 1 ? "" : "s");
    }

    private static String number(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }
}

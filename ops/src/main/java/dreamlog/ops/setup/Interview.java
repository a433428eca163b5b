package dreamlog.ops.setup;

import dreamlog.ops.cli.Terminal;
import dreamlog.ops.health.SeenChats;
import dreamlog.ops.install.Choices;
import dreamlog.ops.install.JobOptions;
import dreamlog.ops.reader.BackfillCommand;
import dreamlog.ops.reader.Destination;
import dreamlog.ops.reader.ReadingSample;
import dreamlog.ops.reader.SampleScore;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.hermes.Bridge;
import dreamlog.pipeline.hermes.BridgeProcess;
import dreamlog.pipeline.home.ConfigFile;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.Delivery;
import dreamlog.pipeline.reader.Backfill;
import dreamlog.pipeline.reader.Model;
import dreamlog.pipeline.reader.ReaderRun;
import dreamlog.projections.report.rendering.Report;
import dreamlog.projections.settings.Setting;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Asks a person at a terminal what neither the flags nor the config have settled. Each question has a default. */
record Interview(Context context, Terminal terminal, Choices choices, JobOptions jobs) {
    private static final int LISTED = 8;

    /** It reads the home in memory, and writes nothing. */
    private SeenChats seen() {
        Context chosen = choices.appliedTo(context);
        return new Dreamlog(chosen).ask(present -> SeenChats.in(present.ledger(), present.texts(), chosen.settings()));
    }

    private boolean undecided(Setting setting) {
        return !ConfigFile.names(context, setting);
    }

    /** {@code connect} makes the bridge to Hermes work. Returns false if the model failed the sample. */
    boolean hold(Runnable connect) {
        boolean first = choices.apply == null && undecided(Setting.APPLY_MODE);
        if (first && choices.groups.isEmpty()) {
            seen().ignored().stream()
                    .limit(LISTED)
                    .filter(group ->
                            terminal.confirm("Should what people say in " + describe(group) + " count?", false))
                    .forEach(group -> choices.groups.add(group.id()));
        }
        SeenChats seen = seen();
        if (choices.ownerAccounts.isEmpty()
                && undecided(Setting.OWNER)
                && seen.accounts().size() > 1) {
            askForOwner(seen.people().stream().limit(LISTED).toList());
        }
        boolean trusted = true;
        if (choices.reader == null && undecided(Setting.READER_MODE)) {
            connect.run();
            trusted = askForReader();
        }
        if (first) {
            askForMode(trusted);
        }
        if (choices.recall == null && undecided(Setting.RECALL_ENABLED)) {
            choices.recall = terminal.confirm(
                            "\nMemory is small. Should the agent also get a brief in each chat, and recall the rest when a message bears on it?",
                            trusted)
                    ? "on"
                    : "off";
        }
        if (jobs.delivery().isEmpty()
                && new Delivery(context, Delivery.NIGHT).chats().isEmpty()
                && !seen.chats().isEmpty()) {
            askForDelivery(seen);
        }
        return trusted;
    }

    /** Sending chats has no default but no. Returns false if the model failed the sample. */
    private boolean askForReader() {
        try (Bridge bridge = new BridgeProcess(context)) {
            choices.reader = terminal.confirm(
                            "\nTo learn facts, a model must read the chats that count. Send them each night to "
                                    + Destination.of(context, bridge) + "?",
                            false)
                    ? Choices.Reader.ON
                    : Choices.Reader.OFF;
            if (choices.reader == Choices.Reader.ON) {
                terminal.line("First it reads a short made-up chat, to see how well it does.");
                SampleScore score = ReadingSample.readBy(Model.of(context, bridge), context);
                terminal.line(score.passed() ? Terminal.Tone.GOOD : Terminal.Tone.WARY, score.verdict());
                return score.passed();
            }
        } catch (Model.Unreachable e) {
            terminal.warn(e.getMessage() + " Then run `dreamlog install` again.");
        }
        return true;
    }

    /** Once the reader is set up. */
    static void offerBackfill(Context context, Terminal terminal, boolean suggested) {
        Backfill backfill = Backfill.ofTheWindow(context);
        Backfill.Estimate estimate = new Dreamlog(context).estimate(backfill);
        try (Bridge bridge = new BridgeProcess(context)) {
            if (estimate.messages() > 0
                    && terminal.confirm(
                            "\n" + BackfillCommand.describe(estimate) + " Send them to "
                                    + Destination.of(context, bridge) + " now, rather than night by night?",
                            suggested)) {
                ReaderRun.Result done = new Dreamlog(context, bridge).backfill(backfill, estimate);
                BackfillCommand.show(done, context, terminal);
                done.stop()
                        .ifPresent(
                                stop -> terminal.warn("The backfill stopped, and nothing is lost: " + stop.advice()));
            }
        } catch (Model.Unreachable e) {
            terminal.warn(e.getMessage() + " `dreamlog backfill` tries again.");
        }
    }

    private void askForOwner(List<SeenChats.Account> accounts) {
        List<String> lines = accounts.stream()
                .map(account -> (account.name() + " " + account.id()).strip() + " ("
                        + Report.counted(account.messages(), "message") + ")")
                .toList();
        for (int picked : terminal.pick(
                "Which of these are you? Give every number that is. What people say in private stays with them.",
                lines,
                0)) {
            Stream.of(accounts.get(picked).id(), accounts.get(picked).name())
                    .filter(text -> !text.isEmpty())
                    .forEach(choices.ownerAccounts::add);
        }
    }

    private void askForMode(boolean trusted) {
        boolean reads =
                choices.appliedTo(context).settings().text(Setting.READER_MODE).equals("on");
        List<String> modes = List.of(
                "ask: each change waits for your yes",
                "auto: safe changes are made at once, and can be undone",
                "agent: Dreamlog writes nothing, and wakes the agent with a report");
        int picked = terminal.pick("How should memory be changed?", modes, reads && trusted ? 1 : 0)
                .get(0);
        choices.apply = List.of(Choices.Apply.ASK, Choices.Apply.AUTO, Choices.Apply.AGENT)
                .get(picked);
    }

    /** The owner's own chat is the default, since it may see the most. */
    private void askForDelivery(SeenChats seen) {
        List<SeenChats.Seen> chats = seen.chats().stream()
                .filter(chat -> !seen.ignored().contains(chat))
                .sorted(Comparator.comparing((SeenChats.Seen chat) -> !choices.ownerAccounts.contains(chat.target()))
                        .thenComparing(chat -> chat.group() == choices.ownerAccounts.isEmpty()))
                .limit(LISTED)
                .toList();
        List<String> lines = Stream.concat(chats.stream().map(Interview::describe), Stream.of("nowhere"))
                .toList();
        int picked =
                terminal.pick("Where should the morning note go?", lines, 0).get(0);
        jobs.deliverTo(picked < chats.size() ? chats.get(picked).target() : "local");
    }

    private static String describe(SeenChats.Seen chat) {
        return (chat.group() ? "the group " : "the private chat ") + chat.target() + " ("
                + Stream.concat(
                                chat.speakers().stream().limit(3),
                                Stream.of(Report.counted(chat.messages(), "message")))
                        .collect(Collectors.joining(", "))
                + ")";
    }
}

package dreamlog.ops.health;

import dreamlog.events.Chat;
import dreamlog.events.NightEvent.NightJudged;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.DotEnv;
import dreamlog.pipeline.judge.JudgeStatus;
import dreamlog.pipeline.judge.JudgeStatus.Recipient;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.ledger.Night;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Which chats the judge may send to whom, and where its keys were found. A key's value is never at hand here. */
record JudgeChecks(Context context, Ledger ledger) {
    private static final String AREA = "judge";

    List<Check> all() {
        JudgeStatus judge = JudgeStatus.of(context, ledger);
        if (judge.problem() != null) {
            return List.of(Check.problem(
                    AREA,
                    "It is off, because its settings are invalid. " + judge.problem(),
                    "Correct the section `judge` of the config."));
        }
        if (judge.recipients().isEmpty()) {
            return List.of(Check.ok(AREA, "It is off, and sends nothing."));
        }
        List<Check> checks = new ArrayList<>(List.of(consent(judge)));
        boolean noneUsable = judge.recipients().stream().allMatch(Recipient::lacksKey);
        judge.recipients().forEach(recipient -> checks.add(key(recipient, noneUsable)));
        ledger.nights()
                .last()
                .map(Night::judged)
                .map(NightJudged::degraded)
                .ifPresent(why -> checks.add(Check.warning(
                        AREA,
                        "The last night was degraded (" + why + "), so it applied no veto.",
                        "`dreamlog judge sent` shows each request's outcome.")));
        return checks;
    }

    private Check consent(JudgeStatus judge) {
        Settings settings = context.settings();
        List<String> listed = new ArrayList<>(settings.get(Setting.JUDGE_SEND_FROM)
                .valueStream()
                .map(one -> one.isValueNode() ? one.asText() : Json.line(one))
                .toList());
        if (settings.on(Setting.JUDGE_SEND_NO_CHAT)) {
            listed.add("sessions outside any chat");
        }
        if (listed.isEmpty() && judge.chats().isEmpty()) {
            return Check.warning(
                    AREA,
                    "Mode " + judge.mode() + ", but nothing may be sent.",
                    "List the chats in judge.send_from, and their platforms in judge.send_sources.");
        }
        String message = "Mode " + judge.mode() + ". Listed for sending: " + String.join(", ", listed) + ".";
        return judge.chats().isEmpty()
                ? Check.warning(
                        AREA,
                        message + " No recent message is from there.",
                        "Check judge.send_from and judge.send_sources.")
                : Check.ok(
                        AREA,
                        message + " Of the recent chats, that covers "
                                + judge.chats().stream()
                                        .map(Chat::key)
                                        .distinct()
                                        .collect(Collectors.joining(", ")) + ".");
    }

    private Check key(Recipient recipient, boolean noneUsable) {
        String who = "They go to " + recipient.name() + " (" + recipient.model() + " at " + recipient.address() + ")";
        String found = recipient.keyFound();
        if (recipient.keyVariables().isEmpty()) {
            return Check.ok(AREA, who + ", which needs no key.");
        }
        String remedy = "Put " + recipient.keyVariables().get(0) + " in the home's .env.";
        if (found == null) {
            return new Check(
                    noneUsable ? Check.Level.PROBLEM : Check.Level.WARNING,
                    AREA,
                    who + ", but no key was found.",
                    remedy);
        }
        boolean jobsSeeIt = recipient.keyVariables().stream().anyMatch(DotEnv.read(context.home())::containsKey);
        return jobsSeeIt
                ? Check.ok(AREA, who + ", with " + found + ".")
                : Check.warning(AREA, who + ", with " + found + ", which the jobs may not see.", remedy);
    }
}

package dreamlog.ops.night;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.ops.cli.Terminal;
import dreamlog.pipeline.forget.ForgetReport;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.report.rendering.Report;
import java.util.List;

/** What a sweep did, as counts. */
final class SweepOutput {
    private SweepOutput() {}

    /** With the keys of hermes-dreaming's sweep. What it kept in files of their own is in the log here, and goes with the keys. */
    static int asJson(List<ForgetReport> reports, Terminal terminal) {
        ObjectNode counts =
                Json.object().put("tombstones", total(reports, "facts")).put("swept", total(reports, "facts"));
        counts.put("judge", total(reports, "judge_requests"));
        for (String key : List.of(
                "messages",
                "payload",
                "rejected",
                "seen",
                "proposals",
                "diary_lines",
                "cron_logs",
                "corrupt_copies",
                "snapshot")) {
            counts.put(key, total(reports, key));
        }
        terminal.jsonLine(counts.set("errors", Json.strings(errors(reports))));
        return errors(reports).isEmpty() ? 0 : 1;
    }

    /** Says nothing if there was nothing to clean, because Hermes delivers whatever is printed. */
    static int asLine(List<ForgetReport> reports, Terminal terminal) {
        if (reports.stream()
                .anyMatch(report -> report.erased().values().stream().anyMatch(count -> count > 0))) {
            terminal.line(
                    "Dreamlog erased its copies of " + Report.counted(total(reports, "facts"), "forgotten fact") + ": "
                            + Report.counted(total(reports, "messages"), "message") + ", "
                            + Report.counted(total(reports, "diary_lines"), "diary line") + ", "
                            + Report.counted(total(reports, "cron_logs"), "cron log") + ".");
        }
        return errors(reports).isEmpty() ? 0 : 1;
    }

    private static int total(List<ForgetReport> reports, String kind) {
        return reports.stream()
                .mapToInt(report -> report.erased().getOrDefault(kind, 0))
                .sum();
    }

    private static List<String> errors(List<ForgetReport> reports) {
        return reports.stream().flatMap(report -> report.errors().stream()).toList();
    }
}

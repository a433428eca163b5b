package dreamlog.pipeline.forget;

import dreamlog.events.Failure;
import dreamlog.events.FileEvent.SettingsChanged;
import dreamlog.events.PersonEvent.ForgetRequested;
import dreamlog.events.log.LogDamaged;
import dreamlog.pipeline.effects.derived.DerivedFiles;
import dreamlog.pipeline.effects.derived.DiaryFile;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Checkpoint;
import dreamlog.pipeline.journal.Journal;
import dreamlog.pipeline.takeover.OldFileCleaner;
import dreamlog.projections.forgetting.Traces;
import dreamlog.projections.ledger.Night;
import dreamlog.projections.report.rendering.Diary;
import dreamlog.projections.report.rendering.DiaryLines;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Takes what was forgotten out of our files. Whatever it cannot read or clean is an error. */
final class FileCleaner {

    private static final Pattern ESCAPE = Pattern.compile("\\\\u([0-9a-fA-F]{4})|\\\\n");

    private final Context context;
    private final Journal journal;
    private final ForgetRequested request;
    private final Traces traces;
    private final List<String> refs;
    private final List<String> errors = new ArrayList<>();
    private final Map<String, List<String>> keptLines = new TreeMap<>();
    private final Map<String, Integer> counts = new LinkedHashMap<>();

    FileCleaner(Context context, Journal journal, ForgetRequested request, Traces traces) {
        this.context = context;
        this.journal = journal;
        this.request = request;
        this.traces = traces;
        refs = request.refs().stream()
                .map(ref -> ref.substring(0, ref.lastIndexOf('@')))
                .toList();
        List.of("diary_lines", "cron_logs").forEach(kind -> counts.put(kind, 0));
    }

    /** Returns counts by kind. A dry run only counts. */
    Map<String, Integer> clean() {
        DerivedFiles derived = new DerivedFiles(context, journal);
        attempt(() -> journal.ledger()
                .nights()
                .last()
                .ifPresentOrElse(
                        night -> change(() -> derived.writeReport(night)),
                        () -> deleteIfTraced(context.home().report(), "report")));
        attempt(derived::writeProposals);
        attempt(derived::writeRecall);
        attempt(() -> cleanDiaries(derived.allNights()));
        attempt(this::cleanCronLogs);
        counts.put(
                "old_state_files",
                new OldFileCleaner(context, journal, refs, traces, request.chat() != null).clean(this::attempt));
        attempt(() -> delete(Checkpoint.fileIn(context.home().log())));

        return counts;
    }

    /** By diary, the lines that a person added and that state it. We leave those to them. */
    Map<String, List<String>> keptLines() {
        return keptLines;
    }

    List<String> errors() {
        return errors;
    }

    private void attempt(Runnable step) {
        try {
            step.run();
        } catch (LogDamaged e) {
            throw e;
        } catch (Failure e) {
            errors.add("A forget is unfinished. " + e.getMessage());
        }
    }

    private void change(Runnable write) {
        if (!journal.rehearsal()) {
            write.run();
        }
    }

    /** Every diary that the settings ever named. */
    private void cleanDiaries(List<Night> nights) {
        Set<String> paths = new TreeSet<>(Set.of(context.settings().text(Setting.DIARY_PATH)));
        journal.log()
                .reread(
                        "SettingsChanged"::equals,
                        recorded -> paths.add(
                                new Settings(((SettingsChanged) recorded.event()).values()).text(Setting.DIARY_PATH)));
        paths.remove("");
        for (Path file : paths.stream().map(context.home()::resolve).distinct().toList()) {
            DiaryFile diary = new DiaryFile(context, file);
            attempt(() -> {
                List<DiaryLines.Line> lines = diary.lines();
                counts.merge(
                        "diary_lines",
                        (int) lines.stream()
                                .filter(line ->
                                        !line.added() && inDiary(line.text().strip()))
                                .count(),
                        Integer::sum);
                keptLines.put(
                        context.home().root().relativize(file).toString(),
                        lines.stream()
                                .filter(line -> line.added() && traces.statedIn(line.text()))
                                .map(line -> line.text().strip())
                                .toList());
                change(() -> diary.rewrite(nights, journal.texts(), false, this::withoutTraces));
            });
        }
    }

    private boolean inDiary(String line) {
        boolean structure = line.startsWith("#") || line.endsWith(Diary.SIGNATURE) || line.endsWith(":**");
        return !structure && (refs.stream().anyMatch(ref -> line.contains("[#" + ref + "]")) || traces.test(line));
    }

    /** Of a line that lists several facts, only the forgotten ones go. */
    private String withoutTraces(String withEnding) {
        String line = withEnding.stripTrailing();
        if (!inDiary(line)) {
            return withEnding;
        }
        int label = line.startsWith("**") ? line.indexOf(":** ") + 4 : 0;
        String rest = label > 4
                ? Arrays.stream(line.substring(label).split("; ", -1))
                        .filter(item -> !inDiary(item))
                        .collect(Collectors.joining("; "))
                : "";
        return rest.isEmpty() ? "" : line.substring(0, label) + rest + withEnding.substring(line.length());
    }

    /** A log goes whole. */
    private void cleanCronLogs() {
        List<Path> logs = CronLogs.all(context.home());
        Set<String> ours = new HashSet<>();
        attempt(() -> ours.addAll(logs.isEmpty() ? Set.of() : CronLogs.ourJobs(context.home())));
        for (Path log : logs) {
            attempt(() -> {
                if (CronLogs.isOurs(log, ours)) {
                    deleteIfTraced(log, "cron_logs");
                }
            });
        }
    }

    private void deleteIfTraced(Path file, String kind) {
        String text = ESCAPE.matcher(CronLogs.read(file))
                .replaceAll(escape -> escape.group(1) == null
                        ? " "
                        : Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16))));
        boolean named = refs.stream()
                .anyMatch(ref -> Pattern.compile("\"fact_id\": ?\"?" + Pattern.quote(ref) + "[\",}\\s]")
                        .matcher(text)
                        .find());
        // A payload does not say which chat its quotations came from.
        boolean quotesChats = request.chat() != null
                && Stream.of("\"evidence\"", "\"messages\"", "/dream ").anyMatch(text::contains);
        if (named || quotesChats || traces.test(text)) {
            counts.merge(kind, 1, Integer::sum);
            delete(file);
        }
    }

    private void delete(Path file) {
        change(() -> {
            try {
                Files.deleteIfExists(file);
            } catch (IOException e) {
                throw Failure.ofFile("delete", file, e);
            }
        });
    }
}

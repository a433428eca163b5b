package dreamlog.pipeline.effects.derived;

import dreamlog.events.Texts;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.TextFiles;
import dreamlog.projections.ledger.Night;
import dreamlog.projections.rendering.Quoter;
import dreamlog.projections.report.rendering.Diary;
import dreamlog.projections.report.rendering.DiaryLines;
import dreamlog.projections.report.rendering.DiaryPages;
import dreamlog.projections.settings.Setting;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The diary and its archive. Sections that we did not write stay as they are. */
public record DiaryFile(Context context, Path file) {
    private static final int MAX_BYTES = 256 * TextFiles.MIB;

    static Optional<DiaryFile> of(Context context) {
        return context.settings().text(Setting.DIARY_PATH).isEmpty()
                ? Optional.empty()
                : Optional.of(new DiaryFile(context, context.path(Setting.DIARY_PATH)));
    }

    private Path archive() {
        return file.resolveSibling(file.getFileName() + ".archive.md");
    }

    /** One section a date: a second night on the same date adds nothing. */
    void append(Night night, Texts texts) {
        DiaryPages diary = read(file);
        String date = night.date().toString();
        if (diary.has(date)) {
            return;
        }
        List<DiaryPages.Dated> sections = new ArrayList<>(diary.sections());
        sections.add(section(night, texts));
        sections.sort(Comparator.comparing(DiaryPages.Dated::date));
        int over = overflow(sections.size());
        if (over > 0) {
            // The archive first, and no date twice: a crash between the two writes then loses and repeats nothing.
            DiaryPages old = read(archive());
            write(
                    archive(),
                    old.preamble(),
                    Stream.concat(
                                    old.sections().stream(),
                                    sections.subList(0, over).stream().filter(moved -> !old.has(moved.date())))
                            .toList());
        }
        write(file, diary.preamble(), sections.subList(over, sections.size()));
    }

    /**
     * Renders our sections again, and returns how many there are.
     *
     * @param restore whether to add those that are missing
     * @param foreign is applied to each line of a section that another program wrote, and to none that a person added
     */
    public int rewrite(List<Night> nights, Texts texts, boolean restore, UnaryOperator<String> foreign) {
        DiaryPages old = read(archive());
        DiaryPages diary = read(file);
        Map<String, Night> firstOfDate = new LinkedHashMap<>();
        nights.forEach(night -> firstOfDate.putIfAbsent(night.date().toString(), night));
        List<DiaryPages.Dated> sections = new ArrayList<>();
        for (DiaryPages.Dated found : Stream.concat(old.sections().stream(), diary.sections().stream())
                .toList()) {
            Night night = firstOfDate.get(found.date());
            boolean repeated = found.ours()
                    && sections.stream().anyMatch(kept -> kept.date().equals(found.date()));
            String added = DiaryLines.addedTo(found);
            if (found.ours() && night != null) {
                // A crash between the two files' writes leaves a section in both, and a person may have added to
                // either.
                if (!repeated || sections.stream().noneMatch(kept -> kept.text().endsWith(added))) {
                    sections.add(new DiaryPages.Dated(
                            found.date(), section(night, texts).text() + added));
                }
            } else {
                sections.add(new DiaryPages.Dated(
                        found.date(),
                        DiaryLines.of(found).stream()
                                .map(line -> line.added() ? line.text() : foreign.apply(line.text()))
                                .collect(Collectors.joining())));
            }
        }
        if (restore) {
            sections.forEach(section -> firstOfDate.remove(section.date()));
            firstOfDate.values().forEach(night -> sections.add(section(night, texts)));
            sections.sort(Comparator.comparing(DiaryPages.Dated::date));
        }
        int over = Math.min(sections.size(), Math.max(old.sections().size(), restore ? overflow(sections.size()) : 0));
        write(archive(), old.preamble(), sections.subList(0, over));
        write(file, diary.preamble(), sections.subList(over, sections.size()));
        return (int) sections.stream().filter(DiaryPages.Dated::ours).count();
    }

    /** The lines of the archive and the diary. */
    public List<DiaryLines.Line> lines() {
        return Stream.of(read(archive()), read(file))
                .flatMap(pages -> Stream.concat(
                        pages.preamble().lines().map(line -> new DiaryLines.Line(line, true)),
                        pages.sections().stream().flatMap(section -> DiaryLines.of(section).stream())))
                .toList();
    }

    private int overflow(int sections) {
        int keep = context.settings().whole(Setting.DIARY_KEEP);
        return keep <= 0 ? 0 : Math.max(0, sections - keep);
    }

    private static DiaryPages.Dated section(Night night, Texts texts) {
        return new DiaryPages.Dated(night.date().toString(), Diary.section(night, new Quoter(texts), true) + "\n");
    }

    private DiaryPages read(Path from) {
        // With a lone CR for a line's end, no section would be found, and so none cleaned by a forget.
        return DiaryPages.parse(
                TextFiles.read(from, MAX_BYTES).orElse("").replaceAll("\r(?!\n)", "\n"),
                context.settings().text(Setting.DIARY_HEADING));
    }

    private void write(Path to, String preamble, List<DiaryPages.Dated> sections) {
        String text = new DiaryPages(preamble, sections).text();
        if (!text.isEmpty() || Files.exists(to)) {
            context.replaceFile(to, text);
        }
    }
}

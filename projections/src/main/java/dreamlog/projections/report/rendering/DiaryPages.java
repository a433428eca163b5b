package dreamlog.projections.report.rendering;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A diary's text cut into its dated sections. Joined again it is the same text, whoever wrote the sections. */
public record DiaryPages(String preamble, List<Dated> sections) {

    /** One section with the blank lines after it. */
    public record Dated(String date, String text) {
        public boolean ours() {
            return text.lines()
                    .skip(1)
                    .limit(1)
                    .anyMatch(line -> line.stripTrailing().endsWith(Diary.SIGNATURE));
        }
    }

    /** Also knows sections by the stock heading and by our signature, since the heading can be changed. */
    public static DiaryPages parse(String text, String heading) {
        Pattern start = Pattern.compile(
                "^\\uFEFF?(?:(?:" + Pattern.quote(heading) + "|## Dream) +(\\d{4}-\\d\\d-\\d\\d)(?!\\d)"
                        + "|[^\\n]{0,200} (\\d{4}-\\d\\d-\\d\\d)\\r?\\n[^\\n]{0,200}" + Diary.SIGNATURE + ")",
                Pattern.MULTILINE | Pattern.UNIX_LINES);
        List<MatchResult> starts = start.matcher(text).results().toList();
        List<Dated> sections = new ArrayList<>();
        for (int i = 0; i < starts.size(); i++) {
            MatchResult found = starts.get(i);
            int end = i + 1 < starts.size() ? starts.get(i + 1).start() : text.length();
            sections.add(new Dated(found.group(found.group(1) == null ? 2 : 1), text.substring(found.start(), end)));
        }
        return new DiaryPages(
                text.substring(
                        0, starts.isEmpty() ? text.length() : starts.get(0).start()),
                sections);
    }

    public boolean has(String date) {
        return sections.stream().anyMatch(section -> section.date().equals(date));
    }

    /** A blank line is put before a section only where there is none. */
    public String text() {
        StringBuilder text = new StringBuilder(preamble);
        for (Dated section : sections) {
            while (!text.isEmpty()
                    && section.ours()
                    && !text.substring(Math.max(0, text.length() - 4))
                            .replace("\r", "")
                            .endsWith("\n\n")) {
                text.append('\n');
            }
            text.append(section.text());
        }
        return text.toString();
    }
}

package dreamlog.pipeline.sources.exports;

import dreamlog.pipeline.home.TextFiles;
import dreamlog.pipeline.home.Times;
import dreamlog.projections.text.Claims;
import dreamlog.projections.text.Excerpts;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The entries of a text or Markdown list of what an assistant remembers. */
final class MemoryList {
    private static final Pattern ITEM =
            Pattern.compile("(\\h*)(?:(?:[-*+–—]|\\d{1,4}[.)])\\h+|[•◦▪]\\h*)(?:\\[[ xX]]\\h+)?(.*)");
    private static final Pattern HEADING =
            Pattern.compile("\\h*(?:#{1,6}(?:\\h+(.*))?|\\*\\*([^*]+)\\*\\*:?|(.{1,60})[:：])\\h*");
    private static final Pattern RULE = Pattern.compile("\\h*(?:[-*_=]\\h*+){3,}+");
    private static final Pattern NO_TEXT = Pattern.compile("\\h*(?:(?:```|~~~)\\w*|§|\\|[-:|\\h]+)?\\h*");

    /** Front matter, comments, and the colours of text that was copied from a terminal. */
    private static final Pattern UNSEEN =
            Pattern.compile("(?s)\\A---\\n(?:[\\w-]+:[^\\n]*\\n){1,30}---\\n|<!--.{0,2000}?-->|\\e\\[[\\d;]*m");

    private static final Pattern DATE =
            Pattern.compile("\\[([^\\]]{0,30})]\\h*[-–—.:]\\h*|\\[(\\d{4}-\\d\\d-\\d\\d)]\\h+");

    /** A template's hint, such as <i>(optional)</i>. */
    private static final Pattern HINT = Pattern.compile("[_*]\\([^)]*\\)[_*]|^_[^_]+_$|^\\*[^*]+\\*$");

    private static final Pattern MARKUP = Pattern.compile("\\*\\*|__|`|^[>|]\\h*|\\h*\\|$");

    /** A longer entry is cut into its sentences. */
    private static final int LONGEST = 300;

    /** A line of prose that is this long was wrapped by an editor. */
    private static final int WRAPPED = 60;

    /** So short an item says nothing without its heading. */
    private static final int FEW_WORDS = 3;

    /** @param at the date that stands before it, if any */
    record Entry(String text, @Nullable Instant at) {}

    private record Block(String text, boolean item, int indent, String heading, boolean headed) {}

    private MemoryList() {}

    /** Counts the lines that only stand around the list. */
    static List<Entry> of(String document, Runnable remark) {
        List<Block> blocks =
                blocksOf(UNSEEN.matcher(TextFiles.withUnixLines(document)).replaceAll(""));
        int firstItem = IntStream.range(0, blocks.size())
                .filter(i -> blocks.get(i).item())
                .min()
                .orElse(-1);
        int lastItem = IntStream.range(0, blocks.size())
                .filter(i -> blocks.get(i).item())
                .max()
                .orElse(blocks.size());
        List<Entry> entries = new ArrayList<>();
        Block parent = null;
        for (int i = 0; i < blocks.size(); i++) {
            Block block = blocks.get(i);
            String text = plain(block.text());
            parent = parent != null && block.indent() > parent.indent() ? parent : null;
            if (!block.headed() && (i < firstItem || i > lastItem)) {
                remark.run();
            } else if (text.matches(".*[:：]")) {
                parent = block;
            } else {
                String label = parent != null ? plain(parent.text()) + " " : labelFor(block, text);
                entries.addAll(entriesOf(label, text));
            }
        }
        return entries;
    }

    private static String labelFor(Block block, String text) {
        boolean bare = block.item() && !text.contains(":") && text.split(" ", -1).length <= FEW_WORDS;
        return bare && !block.heading().isEmpty() ? block.heading() + ": " : "";
    }

    private static List<Entry> entriesOf(String label, String line) {
        Matcher date = DATE.matcher(line);
        boolean dated = date.lookingAt();
        Instant at =
                dated ? Times.parse(date.group(date.group(1) == null ? 2 : 1)).orElse(null) : null;
        String text = dated ? line.substring(date.end()) : line;
        Stream<String> pieces = text.length() <= LONGEST
                ? Stream.of(text)
                : Claims.of(text).stream().map(claim -> claim.of(text));
        return pieces.filter(piece -> piece.codePoints().anyMatch(Character::isLetterOrDigit))
                .map(piece -> new Entry(label + piece, at))
                .toList();
    }

    private static String plain(String text) {
        return Excerpts.oneLine(
                MARKUP.matcher(HINT.matcher(text.strip()).replaceAll("")).replaceAll(""));
    }

    /** A paragraph is headed if only other paragraphs stand between it and a heading. */
    private static List<Block> blocksOf(String document) {
        List<Block> blocks = new ArrayList<>();
        String heading = "";
        boolean headed = false;
        String before = "";
        for (String line : document.split("\n", -1)) {
            Matcher item = ITEM.matcher(line);
            Matcher title = HEADING.matcher(line);
            String open = "";
            if (RULE.matcher(line).matches()) {
                headed = false;
            } else if (item.matches()) {
                blocks.add(new Block(item.group(2), true, item.group(1).length(), heading, false));
                headed = false;
                open = line;
            } else if (title.matches()) {
                // The document's title, and a sentence that leads into the list, name no topic.
                String name = plain(Stream.of(1, 2, 3)
                        .map(title::group)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(""));
                heading = line.startsWith("# ") || name.split(" ", -1).length > FEW_WORDS
                        ? ""
                        : name.replaceFirst(":$", "");
                headed = true;
            } else if (!NO_TEXT.matcher(line).matches()) {
                if (continues(before, line)) {
                    Block last = blocks.remove(blocks.size() - 1);
                    blocks.add(new Block(last.text() + " " + line, last.item(), last.indent(), heading, last.headed()));
                } else {
                    blocks.add(new Block(line, false, 0, heading, headed));
                }
                open = line;
            }
            before = open;
        }
        return blocks;
    }

    private static boolean continues(String before, String line) {
        boolean hangs = ITEM.matcher(before).matches() && Character.isWhitespace(line.charAt(0));
        return hangs
                || (before.length() >= WRAPPED
                        && !before.stripTrailing().matches(".*[.!?。！？]")
                        && Character.isLowerCase(line.strip().codePointAt(0)));
    }
}

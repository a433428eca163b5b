package dreamlog.projections.text;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What is read and changed as a whole. That is an entry, unless the entry is a document: then it is each bullet or line, with the
 * headings that it stands under.
 */
public final class Items {
    /** Anything longer is taken claim by claim, each under its opening words. */
    public static final int LONGEST = 1200;

    private static final int LONGEST_PARAGRAPH = 600;
    private static final int LEAD = 120;
    private static final Pattern HEADING = Pattern.compile("\\h*+(#{1,6})\\h++(.*)");
    private static final Pattern BULLET = Pattern.compile("\\h*+(?:[-*+•]|\\d{1,3}[.)])\\h++\\S.*");
    private static final Pattern LABEL = Pattern.compile(".*[:：][*_]*+|([*_]{2})[^*_]++\\1");

    private Items() {}

    /** From its first claim to its last. */
    public record Item(int start, int end, String under) {
        public String of(String entry) {
            return entry.substring(start, end);
        }

        /** As it can be understood outside its file. */
        public String alone(String entry) {
            return Excerpts.oneLine(under.isEmpty() ? of(entry) : under + ": " + of(entry));
        }
    }

    public static List<Item> of(String entry) {
        List<Claims.Claim> claims = Claims.of(entry);
        List<Item> items = new ArrayList<>();
        for (Item block : isDocument(entry) ? blocksOf(entry) : List.of(new Item(0, entry.length(), ""))) {
            List<Claims.Claim> inside = claims.stream()
                    .filter(claim -> claim.start() >= block.start && claim.start() < block.end)
                    .toList();
            if (inside.isEmpty()) {
                continue;
            }
            Item whole = new Item(
                    inside.get(0).start(), inside.get(inside.size() - 1).end(), block.under);
            if (whole.end - whole.start <= LONGEST) {
                items.add(whole);
                continue;
            }
            String lead = joined(
                    Stream.of(block.under, Excerpts.shortened(inside.get(0).of(entry), LEAD)));
            inside.forEach(claim ->
                    items.add(new Item(claim.start(), claim.end(), claim.start() == whole.start ? block.under : lead)));
        }
        return items;
    }

    /** The item that holds this offset, or else the next. */
    public static Optional<Item> at(String entry, int offset) {
        return of(entry).stream().filter(item -> offset < item.end).findFirst();
    }

    private static boolean isDocument(String entry) {
        List<String> lines = entry.lines().filter(line -> !line.isBlank()).toList();
        return lines.size() > 1
                && (entry.length() > LONGEST_PARAGRAPH
                        || lines.stream().anyMatch(HEADING.asMatchPredicate())
                        || lines.stream()
                                        .filter(BULLET.asMatchPredicate().or(line -> line.startsWith("**")))
                                        .count()
                                > 1);
    }

    /** An indented line goes on with the bullet before it. A line that bullets follow is their heading too. */
    private static List<Item> blocksOf(String entry) {
        List<Item> blocks = new ArrayList<>();
        NavigableMap<Integer, String> headings = new TreeMap<>();
        String leadIn = "";
        int bulletIndent = -1;
        int start = 0;
        for (String raw : entry.split("\n", -1)) {
            String line = raw.stripTrailing();
            int indent = line.length() - line.stripLeading().length();
            int end = start + raw.length();
            Matcher heading = HEADING.matcher(line);
            if (heading.matches()) {
                headings.tailMap(heading.group(1).length(), true).clear();
                headings.put(heading.group(1).length(), plain(heading.group(2)));
                leadIn = "";
                bulletIndent = -1;
            } else if (bulletIndent >= 0 && indent > bulletIndent) {
                Item open = blocks.remove(blocks.size() - 1);
                blocks.add(new Item(open.start, end, open.under));
            } else if (BULLET.matcher(line).matches()) {
                bulletIndent = indent;
                blocks.add(new Item(start, end, joined(Stream.concat(headings.values().stream(), Stream.of(leadIn)))));
            } else if (!line.isEmpty()) {
                bulletIndent = -1;
                boolean label = LABEL.matcher(line).matches();
                if (!label) {
                    blocks.add(new Item(
                            start,
                            end,
                            joined(Stream.concat(
                                    headings.values().stream(),
                                    Stream.of(leadIn).filter(text -> text.endsWith(":"))))));
                }
                leadIn = label
                        ? plain(line) + ":"
                        : leadIn.endsWith(":") && plain(line).codePoints().anyMatch(Character::isLetter)
                                ? leadIn
                                : Excerpts.shortened(plain(line), LEAD);
            }
            start = end + 1;
        }
        return blocks;
    }

    private static String plain(String heading) {
        return heading.replaceAll("^[*_\\-\\h]++|[*_:：#\\h]+$", "");
    }

    private static String joined(Stream<String> headings) {
        return headings.map(Items::plain).filter(heading -> !heading.isEmpty()).collect(Collectors.joining(" > "));
    }

    /** What tells whom a claim at this offset is about: the claims before it in its item and then its headings, the nearest first. */
    public static List<String> contextAt(String entry, int offset) {
        List<String> context = new ArrayList<>();
        at(entry, offset).ifPresent(item -> {
            context.addAll(List.of(item.under.split(" > ", -1)));
            Claims.of(entry).stream()
                    .filter(claim -> claim.start() >= item.start && claim.end() <= offset)
                    .forEach(claim -> context.add(claim.of(entry)));
        });
        Collections.reverse(context);
        return context;
    }
}

package dreamlog.projections.screen;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.StringTokenizer;

/** Finds the terms of every language in one pass, with a trie kept in flat arrays. */
final class Cues {
    private static final int MAX_NODES = 1 << 14;
    private static final int SLOT_BITS = 15;
    private static final Cues ALL = new Cues();

    private final int[] edges = new int[1 << SLOT_BITS];
    private final int[] targets = new int[1 << SLOT_BITS];
    private final int[] wordRoles = new int[MAX_NODES];
    private final int[] prefixRoles = new int[MAX_NODES];
    private final int[] triggerRoles = new int[MAX_NODES];
    private int nodes = 1;

    private Cues() {
        for (String line : lines("cues.txt")) {
            int space = line.indexOf(' ');
            int role = Cue.Role.valueOf(line.substring(0, space)).bit();
            StringTokenizer terms =
                    new StringTokenizer(FoldedText.of(line.substring(space)).lower());
            while (terms.hasMoreTokens()) {
                String term = terms.nextToken().replace('_', ' ');
                if (term.endsWith("*")) {
                    prefixRoles[add(term.substring(0, term.length() - 1))] |= role;
                } else {
                    wordRoles[add(term)] |= role;
                }
            }
        }
        for (Shapes.Shape shape : Shapes.ALL) {
            triggerRoles[add(shape.trigger)] |= shape.role.bit();
        }
    }

    /** The cues of a folded, lower-case text, in the order of their starts. */
    static List<Cue> in(String text) {
        List<Cue> found = new ArrayList<>();
        char[] chars = text.toCharArray();
        boolean afterLetter = false;
        for (int start = 0; start < chars.length; start++) {
            boolean letter = inWord(chars[start]);
            ALL.collect(chars, start, !(afterLetter && letter), found);
            afterLetter = letter;
        }
        return withoutHarmless(found);
    }

    private static List<Cue> withoutHarmless(List<Cue> cues) {
        BitSet harmless = new BitSet();
        for (Cue cue : cues) {
            if (cue.is(Cue.Role.HARMLESS)) {
                harmless.set(cue.start(), cue.end());
            }
        }
        if (!harmless.isEmpty()) {
            cues.removeIf(
                    cue -> !cue.is(Cue.Role.HARMLESS) && harmless.get(cue.start()) && harmless.get(cue.end() - 1));
        }
        return cues;
    }

    static List<String> lines(String resource) {
        try (InputStream in = Objects.requireNonNull(Cues.class.getResourceAsStream(resource), resource)) {
            List<String> lines = new ArrayList<>();
            StringTokenizer all = new StringTokenizer(new String(in.readAllBytes(), StandardCharsets.UTF_8), "\r\n");
            while (all.hasMoreTokens()) {
                String line = all.nextToken();
                if (!line.startsWith("# ")) {
                    lines.add(line);
                }
            }
            return lines;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void collect(char[] text, int start, boolean wordStart, List<Cue> found) {
        int node = 0;
        for (int end = start + 1; end <= text.length; end++) {
            node = targets[slot(node, text[end - 1])];
            if (node == 0) {
                return;
            }
            if (triggerRoles[node] != 0) {
                found.add(new Cue(start, end, triggerRoles[node]));
            }
            if (wordStart
                    && wordRoles[node] != 0
                    && (end == text.length || !inWord(text[end]) || !inWord(text[end - 1]))) {
                found.add(new Cue(start, end, wordRoles[node]));
            }
            if (wordStart && prefixRoles[node] != 0) {
                int wordEnd = end;
                while (wordEnd < text.length && inWord(text[wordEnd])) {
                    wordEnd++;
                }
                found.add(new Cue(start, wordEnd, prefixRoles[node]));
            }
        }
    }

    private static boolean inWord(char c) {
        return c < 0x80 ? c >= 'a' && c <= 'z' : !FoldedText.joinsWords(c) && Character.isLetter(c);
    }

    private int add(String term) {
        int node = 0;
        for (int i = 0; i < term.length(); i++) {
            int slot = slot(node, term.charAt(i));
            if (targets[slot] == 0) {
                if (nodes == MAX_NODES) {
                    throw new IllegalStateException("The cue lists have outgrown MAX_NODES");
                }
                edges[slot] = (node << 16) | term.charAt(i);
                targets[slot] = nodes++;
            }
            node = targets[slot];
        }
        return node;
    }

    private int slot(int node, char c) {
        int edge = (node << 16) | c;
        int slot = (edge * 0x9E3779B1) >>> (Integer.SIZE - SLOT_BITS);
        while (targets[slot] != 0 && edges[slot] != edge) {
            slot = (slot + 1) & (edges.length - 1);
        }
        return slot;
    }
}

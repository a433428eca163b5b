package dreamlog.pipeline.judge;

import dreamlog.events.Span;
import dreamlog.projections.text.Excerpts;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** A message's own words with its links and bracketed blocks blanked out. Offsets stay, so Reading's spans still fit. */
final class Outgoing {
    private static final String REPLY = "[Replying to";

    private final String blanked;
    private boolean brokenQuote;

    Outgoing(String words) {
        // Both are found in the original, since a link can hold a bracket and a block a link.
        char[] kept = Links.blanked(words).toCharArray();
        Deque<Integer> open = new ArrayDeque<>();
        int[] depthChange = new int[words.length() + 1];
        for (int at = 0; at < words.length(); at++) {
            if (words.charAt(at) == '[') {
                open.push(at);
            } else if (words.charAt(at) == ']' && open.isEmpty()) {
                brokenQuote = true;
            } else if (words.charAt(at) == ']') {
                depthChange[open.pop()]++;
                depthChange[at + 1]--;
            }
        }
        brokenQuote |= open.stream().anyMatch(at -> words.regionMatches(true, at, REPLY, 0, REPLY.length()));
        int depth = 0;
        for (int at = 0; at < kept.length; at++) {
            depth += depthChange[at];
            kept[at] = depth > 0 ? ' ' : kept[at];
        }
        blanked = new String(kept);
    }

    /** Whether a quote never closes, or may have closed early at a bracket of its own and left its tail behind. */
    boolean brokenQuote() {
        return brokenQuote;
    }

    String whole() {
        return Excerpts.oneLine(blanked);
    }

    /** The whole sentences that the spans touch. */
    String sentencesAt(List<Span> spans) {
        StringBuilder kept = new StringBuilder();
        int start = 0;
        for (int at = 0; at < blanked.length(); at++) {
            if (endsSentence(at)) {
                int from = start;
                int to = at + 1;
                if (spans.stream().anyMatch(span -> span.start() < to && span.end() > from)) {
                    kept.append(blanked, from, to).append(' ');
                }
                start = to;
            }
        }
        return Excerpts.oneLine(kept.toString());
    }

    private boolean endsSentence(int at) {
        char c = blanked.charAt(at);
        return at == blanked.length() - 1
                || "\n。！？".indexOf(c) >= 0
                || (".!?…؟।".indexOf(c) >= 0 && Excerpts.space(blanked.charAt(at + 1)));
    }
}

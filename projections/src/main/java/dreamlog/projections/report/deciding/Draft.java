package dreamlog.projections.report.deciding;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dreamlog.events.Decisions.Alert;
import dreamlog.events.Decisions.NearEntry;
import dreamlog.events.Decisions.Shown;
import dreamlog.events.FileEvent.Entry;
import dreamlog.events.FileEvent.MemoryFile;
import dreamlog.events.Finding.Trait;
import dreamlog.events.NightEvent.Verdict;
import dreamlog.events.Span;
import dreamlog.events.TextId;
import dreamlog.projections.beliefs.Beliefs;
import dreamlog.projections.beliefs.Cooldowns;
import dreamlog.projections.beliefs.Findings;
import dreamlog.projections.ledger.Buckets;
import dreamlog.projections.ledger.NightInput;
import dreamlog.projections.settings.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The parts of the decisions that several sections add to. */
final class Draft {
    final NightInput input;
    final Beliefs beliefs;
    /** What the report goes by. */
    final Beliefs lately;

    final Findings findings;
    final Settings settings;
    final Map<String, JsonNode> stats = new LinkedHashMap<>();
    final List<Alert> alerts = new ArrayList<>();
    final List<Shown> shown = new ArrayList<>();

    Draft(NightInput input, Findings findings, List<Verdict> vetoes) {
        this.input = input;
        beliefs = Beliefs.of(input, findings, vetoes);
        lately = beliefs.inWindow();
        this.findings = beliefs.findings();
        settings = input.settings();
    }

    void count(String key, long value) {
        stats.put(key, IntNode.valueOf(Math.toIntExact(value)));
    }

    /** Details come as name, value, name, value. */
    void alert(String kind, String message, List<TextId> texts, Object... details) {
        Map<String, JsonNode> named = new LinkedHashMap<>();
        for (int i = 0; i < details.length; i += 2) {
            named.put(
                    details[i].toString(),
                    details[i + 1] instanceof Integer whole
                            ? IntNode.valueOf(whole)
                            : TextNode.valueOf(details[i + 1].toString()));
        }
        alerts.add(new Alert(kind, message, named, texts));
    }

    boolean resting(String bucket, String key, Duration cooldown) {
        return Cooldowns.holds(input.held(), bucket, key, cooldown);
    }

    boolean everShown(String bucket, String key) {
        return input.reported().shownAt(bucket, key).isPresent();
    }

    /** Marks something as shown unless it is resting, and says whether it did. */
    boolean showUnlessResting(String bucket, String key, Duration cooldown) {
        return !resting(bucket, key, cooldown) && shown.add(new Shown(bucket, key));
    }

    void lift(String bucket, String key) {
        if (everShown(bucket, key)) {
            shown.add(Buckets.lifting(bucket, key));
        }
    }

    /** An entry of MEMORY.md or USER.md as the report points to it. */
    Optional<NearEntry> entry(TextId text, double overlap) {
        for (MemoryFile file : input.memory()) {
            for (Entry entry : file.entries()) {
                if (text.equals(entry.text()) && file.target() != null) {
                    Span anchor = findings.mark(text, Trait.ANCHORED)
                            .map(mark -> mark.spans().get(0))
                            .orElse(null);
                    return Optional.of(new NearEntry(
                            text, file.target(), overlap, entry.chars(), findings.unsafe(text), anchor, null));
                }
            }
        }
        return Optional.empty();
    }
}

package dreamlog.projections.report.deciding;

import dreamlog.events.Decisions;
import dreamlog.events.Decisions.FactRef;
import dreamlog.events.Decisions.Item;
import dreamlog.events.Section;
import java.util.ArrayList;
import java.util.List;

/** A fact that is in a section under one set of decisions and not under another. */
public record Move(Section section, FactRef fact, boolean before, boolean after) {
    public static List<Move> between(Decisions before, Decisions after) {
        List<Move> moves = new ArrayList<>();
        for (Section section : Section.values()) {
            List<FactRef> were = before.items(section).stream().map(Item::fact).toList();
            List<FactRef> are = after.items(section).stream().map(Item::fact).toList();
            were.stream()
                    .filter(fact -> !are.contains(fact))
                    .forEach(fact -> moves.add(new Move(section, fact, true, false)));
            are.stream()
                    .filter(fact -> !were.contains(fact))
                    .forEach(fact -> moves.add(new Move(section, fact, false, true)));
        }
        return moves;
    }
}

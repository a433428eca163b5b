package dreamlog.replay.eval;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** A line for each row, in the rows' order, and the figures over the rows that have a label. */
public record Evaluation(List<ObjectNode> lines, List<Figure> figures) {}

package dreamlog.pipeline.commands;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.projections.rendering.ListedProposal;
import org.jspecify.annotations.Nullable;

/**
 * What has come of an answer.
 * Its {@code call} is what the agent must do for it, where we may not.
 */
public sealed interface Answered {
    Upshot upshot();

    @Nullable
    ObjectNode call();

    record ToChange(
            @JsonUnwrapped ListedProposal.OfChange change,
            @Nullable ObjectNode call,
            @JsonUnwrapped Upshot upshot) implements Answered {}

    record ToMerge(
            String proposal,
            String status,
            @Nullable ObjectNode call,
            @JsonUnwrapped Upshot upshot) implements Answered {}
}

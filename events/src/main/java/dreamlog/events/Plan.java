package dreamlog.events;

import dreamlog.events.Voice.Told;
import java.util.List;

/**
 * What a night decided about memory and privacy.
 *
 * @param changes the proposals that are new, or whose terms have changed
 * @param withdrawn the numbers of open proposals whose ground is gone
 * @param told voices that had not spoken of these facts before
 * @param confidential the listed facts and quoted messages that no group has heard, in a shared home
 */
public record Plan(List<Change> changes, List<Integer> withdrawn, List<Told> told, List<TextId> confidential) {
    public static final Plan NONE = new Plan(List.of(), List.of(), List.of(), List.of());
}

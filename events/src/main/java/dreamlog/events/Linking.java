package dreamlog.events;

import java.util.List;

/** An event that records which messages speak of which facts. A forget follows these links, whoever made them. */
public interface Linking {
    List<Finding.Mention> links();
}

package dreamlog.projections.language;

/**
 * A word's place on one line of a language's lists of meanings.
 *
 * @param group names the line; two words are related when they share a group
 * @param head whether the word stands before the line's colon
 * @param item the word's position on the line; spellings joined by a slash share one
 */
public record Meaning(Relation relation, String group, boolean head, int item) {
    /** Each relation has a file of its own in a language's folder. */
    public enum Relation {
        SYNONYM("synonyms"),
        KIND("kinds"),
        TOPIC("topics"),
        VALUE("values"),
        OPPOSITE("opposites");

        final String list;

        Relation(String list) {
            this.list = list;
        }
    }
}

package dreamlog.ops.simulation;

import java.util.List;

/**
 * Something that people talk about and the agent stores. Its marker is a made-up word that every text about it holds and
 * no other does, so a search for the marker finds each copy.
 *
 * @param wordings texts of facts: a first one, its duplicate, and a later version
 */
record Topic(String marker, String speaker, List<String> wordings, String confirmation, String denial) {
    /** Facts that are never forgotten. They keep the speakers' names from being distinctive words of a topic. */
    static final List<String> LASTING =
            List.of("Noor speaks Portuguese", "Ilya speaks Estonian", "Гоша говорит по-немецки");

    static final List<Topic> ALL = List.of(
            new Topic(
                    "Quillibet",
                    "Noor",
                    List.of(
                            "Noor's cat is called Quillibet",
                            "Noor's cat is named Quillibet",
                            "Noor's deaf cat is called Quillibet"),
                    "My cat is called Quillibet",
                    "My cat is not called Quillibet"),
            new Topic(
                    "Alderwyck",
                    "Noor",
                    List.of(
                            "Noor rents a pottery studio in Alderwyck",
                            "Noor rents her pottery studio in Alderwyck",
                            "Noor rents a larger pottery studio in Alderwyck"),
                    "I still rent the pottery studio in Alderwyck",
                    "I don't rent the pottery studio in Alderwyck any more"),
            new Topic(
                    "Brumbleton",
                    "Ilya",
                    List.of(
                            "Ilya keeps bees at Brumbleton",
                            "Ilya keeps his bees at Brumbleton",
                            "Ilya keeps bees and hens at Brumbleton"),
                    "I keep bees at Brumbleton",
                    "I no longer keep bees at Brumbleton"),
            new Topic(
                    "Vextrano",
                    "Noor",
                    List.of(
                            "Noor rides a green Vextrano scooter",
                            "Noor rides her green Vextrano scooter",
                            "Noor rides a yellow Vextrano scooter"),
                    "I ride my green Vextrano scooter",
                    "I don't ride the Vextrano scooter any more"),
            new Topic(
                    "Ombrelune",
                    "Ilya",
                    List.of(
                            "Ilya plays chess at the Ombrelune club",
                            "Ilya plays chess in the Ombrelune club",
                            "Ilya plays blitz chess at the Ombrelune club"),
                    "I play chess at the Ombrelune club",
                    "I don't play chess at the Ombrelune club any more"),
            new Topic(
                    "Tazzorin",
                    "Ilya",
                    List.of(
                            "Ilya pays 120 for guitar lessons with Tazzorin",
                            "Ilya pays 120 for his guitar lessons with Tazzorin",
                            "Ilya pays 150 for guitar lessons with Tazzorin"),
                    "I pay 120 for my guitar lessons with Tazzorin",
                    "I pay 150 for my guitar lessons with Tazzorin now"),
            new Topic(
                    "Зюзюкино",
                    "Гоша",
                    List.of(
                            "Гоша строит дачу в Зюзюкино",
                            "Гоша строит свою дачу в Зюзюкино",
                            "Гоша строит дачу и баню в Зюзюкино"),
                    "Я строю дачу в Зюзюкино",
                    "Я больше не строю дачу в Зюзюкино"));

    /** In either case of its first letter. */
    boolean isIn(String text) {
        return text.contains(marker.substring(1));
    }
}

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dreamlog</groupId>
    <artifactId>dreamlog</artifactId>
    <version>${revision}</version>
  </parent>
  <artifactId>replay</artifactId>
  <description>Reading the past: replay, audit, diff, what-if and evaluation.</description>

  <dependencies>
    <dependency>
      <groupId>dreamlog</groupId>
      <artifactId>pipeline</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-statistics-distribution</artifactId>
      <version>1.1</version>
    </dependency>
  </dependencies>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<!-- Names the jars that the jobs need beside PySpark's. Nothing is built. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>interlock</groupId>
  <artifactId>spark-classpath</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <dependencies>
    <!-- The version of the hadoop-client-api jar in PySpark. -->
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-aws</artifactId>
      <version>3.5.0</version>
    </dependency>
    <!-- The version of graphframes-py. -->
    <dependency>
      <groupId>io.graphframes</groupId>
      <artifactId>graphframes-spark4_2.13</artifactId>
      <version>0.12.3</version>
    </dependency>
  </dependencies>
</project>

-- A fictional newsroom.
CREATE TABLE organisations (id INT PRIMARY KEY, name VARCHAR(200) NOT NULL, country VARCHAR(60));
CREATE TABLE politicians (id INT PRIMARY KEY, name VARCHAR(200) NOT NULL, office VARCHAR(200), party VARCHAR(200));
CREATE TABLE articles (
  id INT PRIMARY KEY,
  headline VARCHAR(300) NOT NULL,
  body MEDIUMTEXT,
  tags VARCHAR(300),
  published_at DATETIME,
  updated_at DATETIME NOT NULL
);
CREATE TABLE article_organisations (article_id INT, organisation_id INT, PRIMARY KEY (article_id, organisation_id));

INSERT INTO organisations VALUES (1, 'Petrovia Oil', 'Norway'), (2, 'Lindqvist Harbour', 'Sweden');
INSERT INTO politicians VALUES (1, 'Ysolde Marrowby', 'Energy', 'Meadow Party');
INSERT INTO articles VALUES
  (1, 'Petrovia Oil wins a licence', 'Ysolde Marrowby granted it on Monday.', 'Energy,Politics', '2024-03-04 09:30:00', '2024-03-04 09:30:00'),
  (2, 'Dockers end their strike', 'Work at the port resumes tomorrow.', 'Shipping', '2024-05-20 16:00:00', '2024-05-21 08:00:00'),
  (3, 'A draft', NULL, NULL, NULL, '2024-05-22 11:00:00');
INSERT INTO article_organisations VALUES (2, 2);

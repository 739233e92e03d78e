-- Joins the spooled pages and links into a graph. DuckDB spills to disk past its memory limit.

-- A title that comes twice keeps its last page.
CREATE TABLE pages AS
SELECT * FROM spooled_pages WHERE serial IN (SELECT max(serial) FROM spooled_pages GROUP BY title);

CREATE TABLE links AS
SELECT * FROM spooled_links WHERE serial IN (SELECT serial FROM pages WHERE kind = 'article');

-- Chains of up to three redirects are followed; longer ones and loops lead nowhere.
CREATE VIEW hops AS
SELECT title, leads_to AS target, kind = 'redirect' AS whole FROM pages WHERE leads_to <> '';
CREATE TABLE redirects AS
SELECT a.title, coalesce(c.target, b.target, a.target) AS target,
       a.whole AND coalesce(b.whole, true) AND coalesce(c.whole, true) AS whole
FROM hops a LEFT JOIN hops b ON b.title = a.target LEFT JOIN hops c ON c.title = b.target;

CREATE TABLE uses AS SELECT target, anchor, count(*) AS uses FROM links GROUP BY ALL;

-- In a whole wiki, a link to a missing page is a mistake or a wish. Where most links are such,
-- the dump is an excerpt and the pages exist elsewhere.
CREATE TABLE missing AS
SELECT target, sum(uses) AS uses FROM uses ANTI JOIN pages ON title = target GROUP BY target;
CREATE TABLE totals AS
SELECT (SELECT count(*) FROM pages WHERE kind = 'article') AS articles,
       coalesce(2 * (SELECT sum(uses) FROM missing) > (SELECT sum(uses) FROM uses), false) AS excerpt;

CREATE TABLE entries AS
SELECT row_number() OVER (ORDER BY title)::INTEGER AS id, title FROM (
    SELECT title FROM pages WHERE kind = 'article'
    UNION SELECT r.target FROM redirects r ANTI JOIN pages p ON p.title = r.target
    UNION SELECT target FROM missing WHERE (SELECT excerpt FROM totals)
);

CREATE TABLE titles AS
SELECT title, id, true AS whole, false AS redirect FROM entries
UNION ALL SELECT r.title, id, whole, true FROM redirects r JOIN entries e ON e.title = r.target;

CREATE TABLE sources AS SELECT serial, id FROM pages JOIN entries USING (title);

CREATE TABLE edges AS
SELECT DISTINCT s.id AS source, t.id AS target
FROM links l JOIN sources s USING (serial) JOIN titles t ON t.title = l.target
WHERE s.id <> t.id;
DROP TABLE links;

CREATE TABLE degrees AS SELECT target AS id, count(*)::INTEGER AS incoming FROM edges GROUP BY ALL;

-- Sorted so that a range of sources is read without scanning the rest.
CREATE TABLE ranked AS
SELECT source, target, incoming FROM edges JOIN degrees ON id = target ORDER BY source;
DROP TABLE edges;

CREATE TABLE anchors AS
SELECT id, lower(anchor) AS phrase, min(anchor) AS anchor, sum(uses)::INTEGER AS tf,
       coalesce(sum(uses) FILTER (left(anchor, 1) <> upper(left(anchor, 1))), 0)::INTEGER AS lowered
FROM uses JOIN titles ON title = target WHERE whole AND anchor <> '' GROUP BY ALL;

CREATE TABLE phrases AS SELECT phrase, count(*) AS f, sum(tf) AS total FROM anchors GROUP BY ALL;
CREATE TABLE usage AS SELECT id, sum(tf) AS total, sum(lowered) AS lowered FROM anchors GROUP BY ALL;

CREATE VIEW stored_pages AS
SELECT id, title, coalesce(incoming, 0), coalesce(2 * lowered > total, false),
       coalesce(description, ''), coalesce(categories, '')
FROM entries LEFT JOIN degrees USING (id) LEFT JOIN usage USING (id) LEFT JOIN pages USING (title)
ORDER BY id;

-- An anchor text that is under 1% of the links to a page is one writer's turn of phrase.
CREATE VIEW usual_anchors AS
SELECT id, anchor, phrase, tf, a.lowered FROM anchors a JOIN usage USING (id)
WHERE 100 * tf >= total OR tf >= 20;

-- Redirects have no score. An anchor text that mostly means other pages is no synonym.
CREATE VIEW stored_synonyms AS
SELECT id, title AS text, NULL AS score FROM titles WHERE redirect AND whole
UNION ALL
SELECT id, anchor, tf / f FROM usual_anchors JOIN phrases USING (phrase) JOIN entries USING (id)
WHERE 2 * tf >= total AND phrase <> lower(title)
ORDER BY id, text;

-- "Mercury (planet)" is also a meaning of "Mercury", though no link need say so.
CREATE VIEW stored_names AS
SELECT min(name), id, sum(titled)::INTEGER, sum(qualified)::INTEGER, sum(capitalised)::INTEGER,
       sum(lowered)::INTEGER
FROM (
    SELECT title, id, 1, 0, 0, 0 FROM titles WHERE whole
    UNION ALL
    SELECT regexp_replace(title, ' \([^()]*\)$', ''), id, 0, 1, 0, 0 FROM entries
    WHERE title LIKE '% (%)'
    UNION ALL
    SELECT anchor, id, 0, 0, tf - lowered, lowered FROM usual_anchors
) AS names (name, id, titled, qualified, capitalised, lowered)
GROUP BY lower(name), id ORDER BY lower(name);

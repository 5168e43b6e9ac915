-- Take in the nodes and the rejected lines, which were written as they were read.
COPY read_nodes FROM (getvariable('nodes_path'))
    (FORMAT csv, AUTO_DETECT false, HEADER false, DELIMITER ',', QUOTE '"', ESCAPE '"', MAX_LINE_SIZE 8000000);
COPY read_rejections FROM (getvariable('rejected_path'))
    (FORMAT csv, AUTO_DETECT false, HEADER false, DELIMITER ',', QUOTE '"', ESCAPE '"');

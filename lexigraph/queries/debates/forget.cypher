// Delete the removed debates that hold nothing more.
MATCH (debate:RemovedDebate WHERE NOT EXISTS { (debate)<-[:IN_DEBATE|THEME_OF|CORRECTS|TAKES_PART_IN]-() })
DETACH DELETE debate
